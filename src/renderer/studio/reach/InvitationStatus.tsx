import { Ban, Check, Eye, Mail } from 'lucide-react';
import type { ReactElement } from 'react';
import type { InvitationState } from '../../../common/review/reach.ts';

const LOOKS = {
  invited: { Icon: Mail, word: 'Invited', tone: 'quiet' },
  opened: { Icon: Eye, word: 'Opened', tone: 'open' },
  answered: { Icon: Check, word: 'Answered', tone: 'good' },
  revoked: { Icon: Ban, word: 'Revoked', tone: 'caution' },
};

export function InvitationStatus({ state }: { state: InvitationState }): ReactElement {
  const { Icon, word, tone } = LOOKS[state];
  return (
    <span className={`status ${tone}`}>
      <Icon />
      {word}
    </span>
  );
}
