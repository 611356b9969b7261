import { useQuery } from '@tanstack/react-query';
import { Fragment, type ReactElement } from 'react';
import { Link } from 'wouter';
import type { CitedFile, EntrySummary } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/index.ts';
import { describeRepair, repairOf } from '../../../common/repairs.ts';
import { byRemedy } from '../../../common/review/index.ts';
import { Notice } from '../../ui/index.ts';
import { lotApi, queryOf, withQuery } from '../client/index.ts';
import { More } from '../forms/index.ts';
import { AnswerStatus, EvidenceLink, Remarks, Status } from '../page/index.ts';

const ROLES: Record<CitedFile['role'], string> = {
  evidence: 'Evidence',
  before: 'Before',
  after: 'After',
  observation: 'Observed',
};
const OUTCOMES = { pass: 'yes', fail: 'no', unknown: 'unsure' } as const;

export function EntryDetail({ lotKey, summary }: { lotKey: string; summary: EntrySummary }): ReactElement {
  const { id, sequence, revision, status, reasons, round, take } = summary;
  const { data, error } = useQuery(queryOf(lotApi.entries[':id'], { param: { lot: lotKey, id } }));
  const input = data?.entry.input;
  return (
    <section className="entry-detail" aria-label="Entry">
      <h2 dir="auto">{revision}</h2>
      <div className="decision">
        <p>
          <Status status={status} />
          <span className="quiet figures" title={id}>
            Entry {sequence} in the ledger
          </span>
        </p>
        {input && !input.claims.includes('motion') && (
          <p className="quiet">It is about the drawing, and claims nothing of motion.</p>
        )}
        {input?.critic.scope.includes('model_critic') && (
          <p className="quiet">It rests on the verdict of a model.</p>
        )}
        {byRemedy(reasons).map(({ text, remedy }) => (
          <p key={remedy}>
            {text} <span className="quiet">{remedy}</span>
          </p>
        ))}
      </div>
      <div className="actions">
        {take !== null && (
          <Link className="button" href={withQuery(`/lots/${lotKey}`, { new: take })}>
            Watch the take
          </Link>
        )}
        {round && (
          <Link className="button" href={`/lots/${lotKey}/rounds/${round}`}>
            See the round's results
          </Link>
        )}
      </div>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {data && input && (
        <>
          <p>
            <span className="quiet">{describeRepair(repairOf(input).type)}.</span>{' '}
            <bdi>{repairOf(input).details}</bdi>
          </p>
          <Remarks gap={summary.gap} protect={input.critic.protected_strengths.join('\n')} />
          <p className="findings">
            {input.measured_tests.map(({ name, status }) => (
              <AnswerStatus key={name} answer={OUTCOMES[status]}>
                {testName(name)}: {status}
              </AnswerStatus>
            ))}
          </p>
          <More label="The files that it rests on" isOpen={!round}>
            <dl className="facts">
              {[...Map.groupBy(data.refs, ({ role }) => role)].map(([role, refs]) => (
                <Fragment key={role}>
                  <dt>{ROLES[role]}</dt>
                  <dd>
                    {refs.map((cited) => (
                      <Reference key={cited.ref} cited={cited} />
                    ))}
                  </dd>
                </Fragment>
              ))}
            </dl>
          </More>
          <details className="more">
            <summary>The entry as it is stored</summary>
            <pre className="raw">{JSON.stringify(data.entry, null, 2)}</pre>
          </details>
        </>
      )}
    </section>
  );
}

function Reference({ cited: { ref, state, namesake } }: { cited: CitedFile }): ReactElement {
  return (
    <p>
      {state === 'found' ? <EvidenceLink file={ref} /> : <bdi className="quiet">{ref}</bdi>}
      {state === 'missing' && <span className="tag">Not there</span>}
      {namesake && (
        <>
          {' '}
          <span className="quiet">perhaps</span> <EvidenceLink file={namesake} />
        </>
      )}
    </p>
  );
}
