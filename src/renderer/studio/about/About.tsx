import type { ReactElement } from 'react';
import type { LotPageView, ReportedTest } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/registry.ts';
import { Place } from '../Place.tsx';
import { AnswerMark } from '../Status.tsx';
import { Character } from './Character.tsx';
import { Source } from './Source.tsx';
import './about.css';

const OUTCOMES = { fail: ['no', 'Fails'], pass: ['yes', 'Passes'], not_run: ['unsure', 'Not run'] } as const;

export function About({ lot }: { lot: LotPageView }): ReactElement {
  return (
    <div className="about">
      <section>
        {lot.blurb && <p dir="auto">{lot.blurb}</p>}
        <p className="quiet">
          <Place path={lot.path} />
          {!lot.is_ours && 'Another tool made it, and Sweatbox changes none of its files.'}
        </p>
      </section>
      {!lot.is_record && <Source lot={lot} />}
      <Character lot={lot} />
      {lot.reported_tests.length > 0 && <Reported tests={lot.reported_tests} />}
      {lot.stale_refs.length > 0 && (
        <section>
          <h2 className="eyebrow">Cited, but not there</h2>
          <p className="quiet stale">{lot.stale_refs.join('\n')}</p>
        </section>
      )}
    </div>
  );
}

function Reported({ tests }: { tests: ReportedTest[] }): ReactElement {
  const inOrder = Object.keys(OUTCOMES).flatMap((status) => tests.filter((test) => test.status === status));
  return (
    <section>
      <h2 className="eyebrow">Reported tests</h2>
      <p className="quiet">The lot's own scripts recorded these. Sweatbox did not measure them.</p>
      <table className="reported">
        <tbody>
          {inOrder.map(({ id, status, value, unit, method }) => (
            <tr key={id}>
              <td>
                <AnswerMark answer={OUTCOMES[status][0]}>{OUTCOMES[status][1]}</AnswerMark>
              </td>
              <th scope="row">
                {testName(id)} {testName(id) !== id && <span className="quiet">{id}</span>}
              </th>
              <td className="figures" dir="auto">
                {value !== 'not run' && value} {unit && <span className="quiet">({unit})</span>}
                {method && <small className="quiet">{method}</small>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
