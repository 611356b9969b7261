import { Link2, Package } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { PersonView, ScreeningView } from '../../../common/review/screening.ts';
import { TaskDialog } from '../forms/TaskDialog.tsx';
import { HandOverButton } from '../reach/HandOverButton.tsx';
import { InvitationLink } from '../reach/InvitationLink.tsx';
import { InvitationStatus } from '../reach/InvitationStatus.tsx';
import { FilesDialog } from './FilesDialog.tsx';
import { changeScreening } from './queries.ts';

const ICONS = { link: <Link2 />, packet: <Package /> };

type Via = keyof typeof ICONS;

interface InviteProps {
  view: ScreeningView;
  person: PersonView;
}

/** What one person holds, and the ways to give them something else. */
export function Invite({ view, person: { name, invitation } }: InviteProps): ReactElement {
  const [giving, setGiving] = useState<Via | null>(null);
  const held = invitation?.state === 'revoked' ? null : invitation;
  const others = view.people.flatMap((each) => (each.invitation?.path ? each.invitation.id : []));
  const audience = { names: [name], replace: held !== null && held.via !== giving };
  const about = (
    <p>
      It holds every shot but their own.
      {audience.replace && ` Their ${held?.via} stops working, and verdicts that the studio has are kept.`}
    </p>
  );
  const onClose = (): void => setGiving(null);
  const giver = (via: Via): ReactElement => {
    const label = `Give ${name} a ${via}`;
    return (
      <button
        type="button"
        className="button plain icon"
        aria-label={label}
        title={label}
        onClick={() => setGiving(via)}
      >
        {ICONS[via]}
      </button>
    );
  };
  return (
    <div className="actions">
      <span className="quiet via">{invitation?.via ?? 'none'}</span>
      {invitation ? <InvitationStatus state={invitation.state} /> : <span className="status" />}
      {held && <InvitationLink invitation={held} whose={name} />}
      {held?.via === 'link'
        ? held.state !== 'answered' && (
            <HandOverButton sitter={{ invitation: held.id, others }} whose={name} />
          )
        : giver('link')}
      {giver('packet')}
      {giving === 'link' && (
        <TaskDialog
          title={`A link for ${name}`}
          submitLabel="Make the link"
          onSubmit={(_, work) => changeScreening(view.name, 'links', audience, work)}
          onClose={onClose}
        >
          {about}
        </TaskDialog>
      )}
      {giving === 'packet' && (
        <FilesDialog
          screening={view.name}
          files="packets"
          title={`A packet for ${name}`}
          audience={audience}
          onClose={onClose}
        >
          {about}
        </FilesDialog>
      )}
    </div>
  );
}
