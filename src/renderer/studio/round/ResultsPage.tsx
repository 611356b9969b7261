import { useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LotPageView } from '../../../common/lot.ts';
import {
  type AnswerCount,
  byRemedy,
  describeChecks,
  describeInterval,
  describeNoEntry,
  describePreference,
  type PanelFigures,
  type Preference,
  type RoundResults,
  VOTE_ONLY,
} from '../../../common/review/index.ts';
import { sum } from '../../../common/statistics.ts';
import { percent } from '../../../common/words.ts';
import { Notices } from '../../ui/index.ts';
import { Decide, StateBadge } from '../approvals/index.ts';
import { queryOf, roundApi, useLot, withQuery } from '../client/index.ts';
import { AdviceNotes, EvidenceDialog, Page, PendingPage, Poster, Status } from '../page/index.ts';
import { Grading } from './Grading.tsx';
import { LateCard, VerdictCard } from './VerdictCard.tsx';
import './results.css';
import './round.css';

export function ResultsPage({ lotKey, round }: { lotKey: string; round: string }): ReactElement {
  const lot = useLot(lotKey).data;
  const query = useQuery(queryOf(roundApi.results, { param: { lot: lotKey, round } }));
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
        {lot && <Outcome lot={lot} results={results} />}
        {lot && !lot.bag && <NextStep href={href} results={results} />}
        <AdviceNotes advice={results.advice} />
        <Notices tone="caution" lines={results.warnings} />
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
        {results.marking && <Grading lotKey={lotKey} results={results} marking={results.marking} />}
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

function NextStep({ href, results }: { href: string; results: RoundResults }): ReactElement {
  const notes = withQuery(href, { old: results.before ?? '', new: results.after, panel: 'notes' });
  return results.status === 'accepted' && results.kind === 'ab' ? (
    <p>
      Next, <Link href="/film">see the take in the film</Link>, or <Link href="/">go on to another shot</Link>
      .
    </p>
  ) : (
    <p>
      Next, read what the critics said below, and <Link href={notes}>work through the notes on the shot</Link>
      . When you have a new take, drop it there.
    </p>
  );
}

/** The panel's decision and then a person's, or only a person's where the panel could not have accepted the take. */
function Outcome({ lot, results }: { lot: LotPageView; results: RoundResults }): ReactElement {
  const { before, after, votes, entry, status, is_vote_only: isVoteOnly } = results;
  const offered = votes.before > votes.after ? [before, after] : [after];
  const takes =
    entry && status !== 'accepted'
      ? offered.flatMap((name) => lot.takes.filter((take) => take.name === name))
      : [];
  return (
    <>
      {!isVoteOnly && <Decision lotKey={lot.key} results={results} />}
      {takes.length > 0 && (
        <section className="own-decision" aria-label={isVoteOnly ? 'Decision' : 'Approval'}>
          {isVoteOnly && <p>{VOTE_ONLY}</p>}
          {takes.map(({ name, standing }) => (
            <div key={name} className="actions">
              <b dir="auto">{name}</b>
              <StateBadge standing={standing} />
              {!lot.bag && <Decide people={lot} lotKey={lot.key} take={name} standing={standing} />}
            </div>
          ))}
        </section>
      )}
    </>
  );
}

function Decision({ lotKey, results }: { lotKey: string; results: RoundResults }): ReactElement {
  const { entry, status, reasons, kind } = results;
  if (!entry) return <p className="quiet">{describeNoEntry(results)}</p>;
  return (
    <section className="decision" aria-label="Decision">
      <p>
        <Status status={status} />
        <Link href={`/lots/${lotKey}/history/${entry.id}`}>See it in the history</Link>
      </p>
      {kind === 'identity' && (
        <p>
          This is about the drawing alone. It says nothing of the motion, and does not change which take is in
          the cut.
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

/** How the counted critics answered each yes/no question and choice. */
function AnswerCounts({ counts }: { counts: AnswerCount[] }): ReactElement[] {
  return counts.map(({ id, question, options }) => {
    const isOfEach = options.some(({ before }) => before !== undefined);
    const total = sum(options.map(({ count }) => count));
    const cell = (count: number): ReactElement => (
      <td>
        <meter value={count} max={total} aria-hidden /> <span className="figures">{count}</span>
      </td>
    );
    return (
      <table key={id} className="answer-counts">
        <caption dir="auto">{question}</caption>
        {isOfEach && (
          <thead>
            <tr>
              <td />
              <th scope="col">Old take</th>
              <th scope="col">New take</th>
            </tr>
          </thead>
        )}
        <tbody>
          {options.map(({ answer, count, before }) => (
            <tr key={answer}>
              <th scope="row" dir="auto">
                {answer}
              </th>
              {before !== undefined && cell(before)}
              {cell(count)}
            </tr>
          ))}
        </tbody>
      </table>
    );
  });
}

/** How far the votes can be trusted. */
function Confidence({ panel }: { panel: PanelFigures }): ReactElement | null {
  const { preference } = panel;
  const rows = describeChecks(panel);
  if (!preference && rows.length === 0) return null;
  return (
    <section className="confidence" aria-labelledby="confidence">
      <h3 id="confidence" className="eyebrow">
        How sure is that?
      </h3>
      {preference && <p>{describePreference(preference)}</p>}
      {preference && <Interval preference={preference} />}
      {rows.length > 0 && (
        <dl className="figures">
          {rows.map(([label, text]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      )}
      <p className="quiet">These figures describe the panel. None of them accepts or blocks a take.</p>
    </section>
  );
}

function Interval({ preference }: { preference: Preference }): ReactElement | null {
  const { interval, wins, decided } = preference;
  if (!interval) return null;
  const [low, high] = interval;
  return (
    <figure className="interval">
      <svg aria-hidden height="24">
        <line className="axis" x2="100%" y1="12" y2="12" />
        <line className="span" x1={percent(low)} x2={percent(high)} y1="12" y2="12" />
        <line className="even" x1="50%" x2="50%" y2="24" />
        <circle cx={percent(wins / decided)} cy="12" r="6" />
      </svg>
      <div className="quiet" aria-hidden>
        <span>All for the old</span>
        <span>Even</span>
        <span>All for the new</span>
      </div>
      <figcaption className="quiet figures">{describeInterval(preference)}</figcaption>
    </figure>
  );
}
