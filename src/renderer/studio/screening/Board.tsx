import { Check, Minus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PersonView, ScreeningView } from '../../../common/review/screening.ts';
import { shotLabel } from '../../../common/review/screening-words.ts';
import { Invite } from './Invite.tsx';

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
