import { useQuery } from '@tanstack/react-query';
import { type ReactElement, startTransition, useOptimistic, useState } from 'react';
import { Link } from 'wouter';
import { type EntrySummary, type LotView, lastDecision } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/index.ts';
import { areGapsClosed, countOpenNotes } from '../../../common/notes.ts';
import {
  CHECKLIST_HEADINGS,
  type ChecklistItem,
  describeOrigin,
  describeStale,
  isUnfinished,
  VOTE_ONLY,
  withSideKey,
} from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import { Notice } from '../../ui/index.ts';
import { changed, follow, lotApi, queryOf, roundApi, useFolder } from '../client/index.ts';
import { AnswerStatus, Remarks, Siblings, Status } from '../page/index.ts';
import './checklist.css';

/** Where the shot stands, and what it needs next. */
export function Standing({ lot, take }: { lot: LotView; take: string | undefined }): ReactElement {
  const latest = lastDecision(lot);
  // On a later take, the last round's gaps are among its notes.
  const isListed =
    take !== latest?.take && lot.notes.some((note) => note.kind === 'gap' && note.take === latest?.take);
  const open = countOpenNotes(lot.notes);
  // The repair must be the same critic's as the gap. In a batch, the last review may be of another subject.
  const verdict = lot.verdicts.findLast(({ gap }) => !latest || (gap && latest.gap?.includes(gap.trim())));
  const keyed = (text?: string | null): string => withSideKey(text, verdict?.new_side ?? null);
  const failing = lot.reported_tests.filter(({ status }) => status === 'fail');
  return (
    <section className="standing">
      {lot.rejection !== null && (
        <Notice tone="caution">
          The source was rejected: <bdi>{lot.rejection}</bdi>
        </Notice>
      )}
      {latest && (
        <>
          <h2 className="eyebrow">{latest.is_vote_only ? 'Last vote' : 'Last decision'}</h2>
          <p className="actions">
            {!latest.is_vote_only && <Status status={latest.status} />}
            <Link href={`/lots/${lot.key}/history/${latest.id}`} dir="auto">
              {latest.revision}
            </Link>
          </p>
          <Grounds lot={lot} entry={latest} />
        </>
      )}
      {latest?.status !== 'accepted' && !isListed && !areGapsClosed(lot, latest?.take) && (
        <Remarks gap={latest?.gap ?? keyed(verdict?.gap)} repair={keyed(verdict?.repair)} />
      )}
      {!lot.bag && <NextStep lot={lot} />}
      {open > 0 && <Link href={changed({ panel: 'notes' })}>{counted(open, 'open note')}</Link>}
      {failing.map(({ id }) => (
        <Link key={id} href={`/lots/${lot.key}/about`}>
          <AnswerStatus answer="no">Reported to fail: {testName(id)}</AnswerStatus>
        </Link>
      ))}
      {lot.stale_refs.length > 0 && <Notice tone="caution">{describeStale(lot.stale_refs)}</Notice>}
      {!lot.is_ours && <SiblingsOf lotKey={lot.key} />}
    </section>
  );
}

/** For a shot whose newest take nobody has judged, or is judging. */
function NextStep({ lot: { takes, rounds } }: { lot: LotView }): ReactElement | null {
  const newest = takes.at(-1);
  if (newest?.standing.state !== 'in_progress' || newest.status || rounds.some(isUnfinished)) return null;
  return (
    <p className="quiet">
      {takes.length === 1
        ? 'Play it, and press D to draw a note. Drop your next take on this page to see the two side by side.'
        : 'Is the new take better? Approve it yourself, or open a round to have critics judge it blind.'}
    </p>
  );
}

/** How the critics voted, and the first thing in the take's way. */
function Grounds({
  lot,
  entry: { round, is_vote_only, reasons },
}: {
  lot: LotView;
  entry: EntrySummary;
}): ReactElement {
  const results = useQuery({
    ...queryOf(roundApi.results, { param: { lot: lot.key, round: round ?? '' } }),
    enabled: round !== null,
  }).data;
  const why = is_vote_only ? VOTE_ONLY : reasons[0]?.text;
  return (
    <>
      {results && <Link href={`/lots/${lot.key}/rounds/${round}`}>{results.headline}</Link>}
      {why && <p className="quiet">{why}</p>}
    </>
  );
}

function SiblingsOf({ lotKey }: { lotKey: string }): ReactElement {
  const lots = useFolder({ isLive: false }).data?.lots ?? [];
  const subject = lots.find(({ key }) => key === lotKey)?.subject;
  return (
    <Siblings lots={subject ? lots.filter((lot) => lot.subject === subject && lot.key !== lotKey) : []} />
  );
}

/** What critics praised in the takes before this one, to check it against. */
export function ChecklistSection({ lotKey, take }: { lotKey: string; take: string }): ReactElement | null {
  const { data } = useQuery(queryOf(lotApi.checklist, { param: { lot: lotKey }, query: { take } }));
  const items = data?.items.filter(({ kind }) => kind === 'protect') ?? [];
  if (items.length === 0) return null;
  return (
    <section className="checklist">
      <fieldset>
        <legend className="eyebrow">{CHECKLIST_HEADINGS.protect}</legend>
        {items.map((item) => (
          <Item key={item.id} lotKey={lotKey} take={take} item={item} />
        ))}
      </fieldset>
    </section>
  );
}

function Item({ lotKey, take, item }: { lotKey: string; take: string; item: ChecklistItem }): ReactElement {
  const [isTicked, showTicked] = useOptimistic(item.ticked);
  const [error, setError] = useState<Error | null>(null);
  const tick = (isOn: boolean): void =>
    startTransition(async () => {
      showTicked(isOn);
      const json = isOn ? { take, tick: [item.id] } : { take, untick: [item.id] };
      await follow(lotApi.checklist.$post({ param: { lot: lotKey }, json })).then(
        () => setError(null),
        setError,
      );
    });
  return (
    <>
      <label>
        <input type="checkbox" checked={isTicked} onChange={({ target }) => tick(target.checked)} />
        <span dir="auto">{item.text}</span>
        <small className="quiet">{describeOrigin(item)}</small>
      </label>
      {error && <Notice tone="bad">{error.message}</Notice>}
    </>
  );
}
