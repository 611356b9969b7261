import { Check, Link2, Minus, Package } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { type PersonView, type ScreeningView, shotLabel } from '../../../common/screening.ts';
import { TaskDialog } from '../forms/TaskDialog.tsx';
import { HandOverButton } from '../reach/HandOverButton.tsx';
import { InvitationLink } from '../reach/InvitationLink.tsx';
import { InvitationStatus } from '../reach/InvitationStatus.tsx';
import { FilesDialog } from './FilesDialog.tsx';
import { changeScreening } from './queries.ts';

const CELLS = {
  answered: { word: 'Answered', shape: <Check /> },
  waiting: { word: 'Waiting', shape: <i /> },
  own: { word: 'Their own shot', shape: <Minus /> },
};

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

function Row({
  view,
  person: { name, shots, invitation },
}: {
  view: ScreeningView;
  person: PersonView;
}): ReactElement {
  const [giving, setGiving] = useState<'link' | 'packet' | null>(null);
  const count = (cell: string): number => shots.filter((each) => each === cell).length;
  const held = invitation?.state === 'revoked' ? null : invitation;
  const others = view.people.flatMap((each) => (each.invitation?.path ? each.invitation.id : []));
  const give = (via: 'link' | 'packet', Icon: typeof Link2): ReactElement => (
    <button
      type="button"
      className="button plain icon"
      aria-label={`Give ${name} a ${via}`}
      title={`Give ${name} a ${via}`}
      onClick={() => setGiving(via)}
    >
      <Icon />
    </button>
  );
  const audience = { names: [name], replace: held !== null && held.via !== giving };
  const caution = audience.replace && (
    <p>Their {held?.via} stops working. Verdicts that the studio has are kept.</p>
  );
  return (
    <tr>
      <th scope="row">
        <bdi>{name}</bdi>
      </th>
      <td>
        {count('answered')} of {shots.length - count('own')}
      </td>
      <td>
        <div className="actions">
          {invitation ? (
            <InvitationStatus state={invitation.state} />
          ) : (
            <span className="status quiet">None</span>
          )}
          {held && <InvitationLink invitation={held} whose={name} />}
          {held?.via === 'link' ? (
            <HandOverButton sitter={{ invitation: held.id, others }} whose={name} />
          ) : (
            give('link', Link2)
          )}
          {give('packet', Package)}
        </div>
        {giving === 'link' && (
          <TaskDialog
            title={`A link for ${name}`}
            submitLabel="Make the link"
            onSubmit={(_, work) => changeScreening(view.name, 'links', audience, work)}
            onClose={() => setGiving(null)}
          >
            {caution || <p>It holds every shot but their own.</p>}
          </TaskDialog>
        )}
        {giving === 'packet' && (
          <FilesDialog
            screening={view.name}
            files="packets"
            title={`A packet for ${name}`}
            audience={audience}
            onClose={() => setGiving(null)}
          >
            {caution}
          </FilesDialog>
        )}
      </td>
      {shots.map((cell, at) => (
        <td key={view.shots[at]?.lot} className={`cell ${cell}`} title={CELLS[cell].word}>
          {CELLS[cell].shape}
          <span className="visually-hidden">{CELLS[cell].word}</span>
        </td>
      ))}
    </tr>
  );
}
