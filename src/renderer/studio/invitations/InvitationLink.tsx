import { Ban, Check, Copy, Eye, Mail, QrCode as QrIcon } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { encode } from 'uqr';
import type { InvitationState, InvitationView } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import { Dialog, DialogButton } from '../../ui/index.ts';
import { api, follow, TaskState, useTask } from '../client/index.ts';
import { linkTo, SharingSwitch, useSharing } from '../page/index.ts';

interface InvitationProps {
  invitation: InvitationView;
  /** Whose it is: a name, or "seat 2". */
  whose: string;
}

const LOOKS = {
  invited: { Icon: Mail, word: 'Invited', tone: 'quiet' },
  opened: { Icon: Eye, word: 'Opened', tone: 'open' },
  answered: { Icon: Check, word: 'Answered', tone: 'good' },
  revoked: { Icon: Ban, word: 'Revoked', tone: 'caution' },
};

/** The blank margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;

/** A button for a row of a list, which opens all that can be done with an invitation. */
export function InvitationLink({ invitation, whose }: InvitationProps): ReactElement {
  const label = `Invitation for ${whose}`;
  return (
    <DialogButton
      className="button plain icon"
      aria-label={label}
      title={label}
      dialog={(onClose) => <InvitationDialog invitation={invitation} whose={whose} onClose={onClose} />}
    >
      <QrIcon />
    </DialogButton>
  );
}

export function InvitationDialog({
  invitation,
  whose,
  onClose,
}: InvitationProps & { onClose: () => void }): ReactElement {
  const { id, via, path, places, state } = invitation;
  const sharing = useSharing();
  const task = useTask();
  const [copied, setCopied] = useState<string | null>(null);
  const url = path && linkTo(path, sharing);
  const ask = (what: 'revoke' | 'reissue'): void =>
    task.start('Working', (work) => follow(api.invitations[':id'][what].$post({ param: { id } }), work));
  return (
    <Dialog title={`Invitation for ${whose}`} onClose={onClose}>
      <div className="form invitation">
        {url && !sharing?.url && <SharingSwitch />}
        {url && sharing?.url && <QrCode url={url} />}
        {url && (
          <div className="folder-field">
            <input readOnly aria-label="The link" value={url} onFocus={({ target }) => target.select()} />
            <button
              type="button"
              className="button primary"
              onClick={() => navigator.clipboard.writeText(url).then(() => setCopied(url))}
            >
              {copied === url ? <Check /> : <Copy />}
              {copied === url ? 'Copied' : 'Copy'}
            </button>
          </div>
        )}
        <p className="quiet">
          {places.length > 1 && `It holds ${counted(places.length, 'shot')}. `}
          {explain(invitation)}
        </p>
        <TaskState task={task} />
        <div className="actions">
          <InvitationStatus state={state} />
          {(via === 'link' ? path : state !== 'revoked') && (
            <button type="button" className="button" onClick={() => ask('revoke')}>
              Revoke
            </button>
          )}
          {via === 'link' && (
            <button type="button" className="button" onClick={() => ask('reissue')}>
              Issue again
            </button>
          )}
        </div>
      </div>
    </Dialog>
  );
}

function explain({ via, state, path }: InvitationView): string {
  if (state === 'revoked' || (via === 'link' && !path))
    return 'It is refused from now on. Verdicts that were sent are kept.';
  if (via !== 'link') return `It was given by ${via}. Revoking it frees whatever it has not answered.`;
  if (state === 'invited') return 'The first browser to begin keeps it. Give it to one critic only.';
  return 'It now works in one browser only. To move to another, issue it again, which revokes this link.';
}

export function InvitationStatus({ state }: { state: InvitationState }): ReactElement {
  const { Icon, word, tone } = LOOKS[state];
  return (
    <span className={`status ${tone}`}>
      <Icon />
      {word}
    </span>
  );
}

export function QrCode({ url }: { url: string }): ReactElement {
  const { size, data } = useMemo(() => encode(url, { border: QUIET_ZONE }), [url]);
  const squares = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])));
  return (
    <svg className="qr-code" role="img" aria-label="QR code of the link" viewBox={`0 0 ${size} ${size}`}>
      <path fill="#fff" d={`M0 0h${size}v${size}H0z`} />
      <path fill="#000" d={squares.join('')} />
    </svg>
  );
}
