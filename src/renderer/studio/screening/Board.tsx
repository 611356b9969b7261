import { Check, Link2, Minus, Package } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { type PersonView, type ScreeningView, shotLabel } from '../../../common/review/index.ts';
import { IconButton } from '../../ui/index.ts';
import { follow } from '../client/index.ts';
import { TaskDialog } from '../forms/index.ts';
import { HandOverButton, InvitationLink, InvitationStatus } from '../invitations/index.ts';
import { FilesDialog } from './dialogs.tsx';
import { paramOf, screeningApi } from './queries.ts';

const CELLS = {
  answered: { word: 'Answered', shape: <Check /> },
  waiting: { word: 'Waiting', shape: <i /> },
  own: { word: 'Their own shot', shape: <Minus /> },
};

const ICONS = { link: <Link2 />, packet: <Package /> };

type Via = keyof typeof ICONS;

interface InviteProps {
  view: ScreeningView;
  person: PersonView;
}

/** Who has answered on what. */
export function Board({ view }: { view: ScreeningView }): ReactElement {
  return (
    <section className="board" aria-label="Who has answered">
      <table className="figures">
        <thead>
          <tr>
            <th>Critic</th>
            <th>Answered</th>
            <th>Invitation</th>
            {view.shots.map((shot, at) => (
              <th key={shot.lot} title={shotLabel(shot)} aria-label={shotLabel(shot)}>
                {at + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {view.people.map((person) => (
            <Row key={person.name} view={view} person={person} />
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Row({ view, person }: { view: ScreeningView; person: PersonView }): ReactElement {
  const { name, shots } = person;
  const count = (cell: string): number => shots.filter((each) => each === cell).length;
  return (
    <tr>
      <th scope="row">
        <bdi>{name}</bdi>
      </th>
      <td>
        {count('answered')} of {shots.length - count('own')}
      </td>
      <td>{count('own') < shots.length && <Invite view={view} person={person} />}</td>
      {shots.map((cell, at) => (
        <td key={view.shots[at]?.lot} className={`cell ${cell}`} title={CELLS[cell].word}>
          {CELLS[cell].shape}
          <span className="visually-hidden">{CELLS[cell].word}</span>
        </td>
      ))}
    </tr>
  );
}

/** What one person holds, and the ways to give them something else. */
function Invite({ view, person: { name, invitation } }: InviteProps): ReactElement {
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
      <IconButton label={label} onClick={() => setGiving(via)}>
        {ICONS[via]}
      </IconButton>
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
          onSubmit={(_, work) =>
            follow(screeningApi.links.$post({ param: paramOf(view.name), json: audience }), work)
          }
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
