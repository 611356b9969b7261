import type { ReactElement } from 'react';
import type { LotPageView, ReportedTest } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/index.ts';
import { DialogButton, Doodle } from '../../ui/index.ts';
import { PathOnDisk } from '../client/index.ts';
import { More } from '../forms/index.ts';
import { LotMending } from '../mistakes/index.ts';
import { AnswerStatus } from '../page/index.ts';
import { CategoryDialog } from './DoodleDialogs.tsx';
import { ReplaceButton, Standards } from './Replacing.tsx';
import { SourceSection } from './Source.tsx';
import './about.css';

const OUTCOMES = { fail: ['no', 'Fails'], pass: ['yes', 'Passes'], not_run: ['unsure', 'Not run'] } as const;

export function About({ lot }: { lot: LotPageView }): ReactElement {
  return (
    <div className="about">
      <section>
        {lot.blurb && <p dir="auto">{lot.blurb}</p>}
        <p className="quiet">
          <PathOnDisk path={lot.path} />
          {!lot.is_ours &&
            'Another tool made it. Sweatbox can add files, and entries to its ledger, but changes nothing that is there.'}
        </p>
        <LotMending lot={lot} />
      </section>
      {!lot.is_record && <SourceSection lot={lot} />}
      <Character lot={lot} />
      {!lot.is_record && <Standards lot={lot} />}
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
                <AnswerStatus answer={OUTCOMES[status][0]}>{OUTCOMES[status][1]}</AnswerStatus>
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

function Character({ lot }: { lot: LotPageView }): ReactElement | null {
  const { category, doodle, cover_credit } = lot;
  const canEdit = lot.is_ours && !lot.bag;
  if (!canEdit && !category && !doodle && !cover_credit) return null;
  const edit = (
    <DialogButton dialog={(onClose) => <CategoryDialog lot={lot} onClose={onClose} />}>
      {category ? 'Change the category' : 'Set the category'}
    </DialogButton>
  );
  if (!category && !doodle && !cover_credit)
    return (
      <More label="If the character is a doodle">
        <p className="quiet">Give it a category, such as "camel", to measure it against real doodles.</p>
        <div className="actions">{edit}</div>
      </More>
    );
  return (
    <section aria-label="The drawing">
      <h2 className="eyebrow">The drawing</h2>
      {category && (
        <dl className="facts">
          <dt>Category</dt>
          <dd>
            <bdi>{category}</bdi>
          </dd>
        </dl>
      )}
      {doodle && <Doodle strokes={doodle} />}
      {cover_credit && (
        <p className="quiet" dir="auto">
          {cover_credit}
        </p>
      )}
      {canEdit && (
        <div className="actions">
          {edit}
          {doodle && <ReplaceButton lot={lot} part="design" />}
        </div>
      )}
    </section>
  );
}
