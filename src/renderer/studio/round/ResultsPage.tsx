import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { RoundResults } from '../../../common/api.ts';
import { byRemedy } from '../../../common/review/explain.ts';
import { describeNoEntry } from '../../../common/review/replies.ts';
import { Notice } from '../../ui/Notice.tsx';
import { AdviceNotes } from '../AdviceNotes.tsx';
import { EvidenceDialog } from '../history/EvidenceDialog.tsx';
import { withQuery } from '../location.ts';
import { Page, PendingPage } from '../Page.tsx';
import { Poster } from '../Poster.tsx';
import { useLot, useLotPart } from '../queries.ts';
import { Status } from '../Status.tsx';
import { AnswerCounts } from './AnswerCounts.tsx';
import { Confidence } from './Confidence.tsx';
import { Marking } from './Marking.tsx';
import { LateCard, VerdictCard } from './VerdictCard.tsx';
import './results.css';

export function ResultsPage({ lotKey, round }: { lotKey: string; round: string }): ReactElement {
  const [lot, query] = [useLot(lotKey).data, useLotPart<RoundResults>(lotKey, `rounds/${round}/results`)];
  if (!query.data) return <PendingPage query={query} />;
  const results = query.data;
  const href = `/lots/${lotKey}`;
  const back = (
    <Link href={withQuery(href, { old: results.before ?? '', new: results.after })} className="button">
      <Play />
      Watch the takes
    </Link>
  );
  return (
    <Page
      title="Results"
      parent={{ title: lot?.title ?? 'Lot', href }}
      isSynthetic={lot?.synthetic}
      actions={back}
    >
      <main className="results">
        <h2>{results.headline}</h2>
        <Decision results={results} />
        <AdviceNotes advice={results.advice} />
        {results.warnings.map((warning) => (
          <Notice key={warning} tone="caution">
            {warning}
          </Notice>
        ))}
        <div className="contest">
          {(['before', 'after'] as const).map((role) => {
            const take = results[role];
            return (
              take !== null && (
                <figure key={role}>
                  <Poster lotKey={lotKey} take={take} />
                  <figcaption>
                    <span>
                      <span className="quiet">{role === 'after' ? 'New' : 'Old'} take</span> <bdi>{take}</bdi>
                    </span>
                    {results.before !== null && <b className="figures">{results.votes[role]}</b>}
                  </figcaption>
                </figure>
              )
            );
          })}
        </div>
        <Confidence panel={results.panel} />
        <AnswerCounts counts={results.answer_counts} />
        {results.marking && <Marking lotKey={lotKey} results={results} marking={results.marking} />}
        {results.verdicts.map((view) => (
          <VerdictCard key={view.id} view={view} />
        ))}
        {results.late.map((late) => (
          <LateCard key={late.id} late={late} />
        ))}
      </main>
      <EvidenceDialog lotKey={lotKey} />
    </Page>
  );
}

function Decision({ results }: { results: RoundResults }): ReactElement {
  const { entry, status, reasons, kind } = results;
  if (!entry) return <p className="quiet">{describeNoEntry(results)}</p>;
  return (
    <section className="decision" aria-label="Decision">
      <p>
        <Status status={status} />
        <span className="quiet figures" title={entry.id}>
          Ledger entry {entry.sequence} · {entry.id.slice(0, 12)}
        </span>
      </p>
      {kind === 'identity' && (
        <p>
          This is about the drawing alone. It says nothing of the motion, and does not change the current
          take.
        </p>
      )}
      {kind === 'ab' && status === 'accepted' && (
        <p>
          Independent critics watched it beside the old take and the source. They found it ready, true to what
          happens, and still the same character.
        </p>
      )}
      {byRemedy(reasons).map(({ text, remedy }) => (
        <p key={remedy}>
          {text} <span className="quiet">{remedy}</span>
        </p>
      ))}
    </section>
  );
}
