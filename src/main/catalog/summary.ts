// A lot in brief, for the rack, with the words that a search looks through.

import { basename } from 'node:path';
import type { ShotClip } from '../../common/film.ts';
import { type LotSummary, type LotView, lastDecision, type MediaFacts } from '../../common/lot.ts';
import { STAGES } from '../../common/measure/index.ts';
import { areGapsClosed, countOpenNotes } from '../../common/notes.ts';
import { describeStale, isUnfinished, takesUnderReview, withSideKey } from '../../common/review/index.ts';
import { findCover, type Lot, subjectOfLot, takeInCut } from '../lots/index.ts';
import { sha256 } from '../system/index.ts';
import type { Line } from './index-file.ts';

export async function summarise(lot: Lot, view: LotView): Promise<LotSummary> {
  const { key, id, path, title, synthetic, takes, stale_refs } = view;
  const latest = lastDecision(view);
  const newest = takes.at(-1);
  const open = view.rounds.filter(isUnfinished);
  const open_rankings = view.rankings.filter(isUnfinished).map(({ ranking }) => ranking);
  // While a round is open, a take on the cover could tell a passing critic which is new.
  const coverTake = open.length + open_rankings.length === 0 ? view.cut.take : null;
  const reportedFailures = view.reported_tests
    .filter(({ status }) => status === 'fail')
    .map((test) => test.id);
  return {
    key,
    id,
    name: view.is_record ? id : basename(path),
    path,
    title,
    number: lot.item.lot ?? null,
    synthetic,
    subject: subjectOfLot(lot),
    stage: stageOf(view),
    takes: takes.map(({ name }) => name),
    cut: view.cut,
    newest: takeInCut(
      newest ? [newest.name] : [],
      new Map(takes.map(({ name, standing }) => [name, standing])),
      takesUnderReview(view),
    ),
    clips: clipsOf(view),
    cover: {
      has_image: (await findCover(lot)) !== null,
      take: coverTake,
      has_footage: view.has_footage,
      version: takes.find(({ name }) => name === coverTake)?.stored?.added_at ?? view.source?.clip_id ?? '',
    },
    latest: latest
      ? { revision: latest.revision, status: latest.status, is_vote_only: latest.is_vote_only }
      : null,
    gap:
      latest?.status === 'accepted' || areGapsClosed(view, latest?.take)
        ? null
        : latest
          ? latest.gap
          : lastGap(view),
    note: latestNote(view),
    notes_stamp: view.notes.length > 0 ? sha256(JSON.stringify(view.notes)).slice(0, 12) : null,
    open_notes: countOpenNotes(view.notes),
    failing_tests:
      newest?.failing_tests || reportedFailures.length > 0
        ? [...new Set([...(newest?.failing_tests ?? []), ...reportedFailures])]
        : (latest?.failed_tests ?? []),
    tests: newest?.tests.length ? { take: newest.name, cells: newest.tests } : null,
    open_rounds: open.map(({ round, seats }) => ({
      round,
      seats: seats.length,
      answered: seats.filter(({ answered }) => answered).length,
    })),
    open_rankings,
    problems: [...view.problems, ...(stale_refs.length > 0 ? [describeStale(stale_refs)] : [])],
  };
}

function clipsOf({ takes, rounds, rankings, footage, source, alignment }: LotView): LotSummary['clips'] {
  const clip = (
    { fps, width, height, frames, first_number }: MediaFacts,
    cycle: boolean,
    version: string,
  ): ShotClip => ({
    fps,
    width,
    height,
    start: 0,
    end: frames,
    first_number,
    cycle,
    version,
  });
  const hidden = takesUnderReview({ rounds, rankings });
  const { crop, trim } = alignment.source;
  const cropped = crop && { width: crop.width, height: crop.height };
  return {
    takes: takes
      .filter(({ name }) => !hidden.has(name))
      .map(({ name, standing, stored }) => ({
        name,
        standing,
        clip: stored && clip(stored, stored.cycle, stored.added_at),
      })),
    footage: footage && {
      ...clip(footage, false, JSON.stringify([source?.clip_id, alignment.source])),
      ...cropped,
      ...trim,
    },
  };
}

function lastGap({ verdicts }: LotView): string | null {
  const last = verdicts.at(-1);
  return last?.gap ? withSideKey(last.gap, last.new_side) : null;
}

/** The first line names the lot. */
export function wordsOf({ item }: Lot, view: LotView): Line[] {
  const lines = [
    [...new Set([view.title, view.id, basename(view.path), item.lot, item.category])]
      .filter(Boolean)
      .join(' '),
    ...view.verdicts.flatMap(
      ({ gap, repair, protect, moments, critic, round, summary, new_side, replies = [] }) => [
        ...[gap, repair, ...protect, ...replies.map(({ answer }) => answer)].map((text) =>
          withSideKey(text, new_side),
        ),
        ...moments.map(({ text }) => text),
        round ? critic : summary,
      ],
    ),
    ...view.ledger.map(({ gap }) => gap),
    ...view.takes.flatMap(({ name, label, stored }) => [name, label, stored?.note, stored?.author]),
    ...view.approvals.flatMap(({ by, remark }) => [remark, by]),
    view.blurb,
    view.source?.title,
    ...(item.tags ?? []),
  ];
  const flat = (text?: string | null): string => text?.replace(/\s+/g, ' ') ?? '';
  const [name = '', ...others] = new Set(lines.map(flat));
  // Of lines that match as well as each other the first is shown, and a note has somewhere to lead.
  const notes = view.notes.toReversed().flatMap(({ kind, text, take, frame, replies }) =>
    [...(kind === 'gap' ? [] : [text]), ...replies.map((reply) => reply.text)].map((words) => ({
      line: flat(words),
      note: { take, frame },
    })),
  );
  return [{ line: name }, ...notes, ...others.map((line) => ({ line }))];
}

/** A stage that someone has set stands. A take that moves may be a first pass or finished, so it shows none. */
function stageOf(view: LotView): number | null {
  if (view.stage !== null) return view.stage;
  const newest = view.takes.at(-1);
  const reached: [string | null, unknown][] = [
    ['Select', view.rejection !== null],
    ['Critic', [...view.rounds, ...view.rankings].some(isUnfinished)],
    ['Ledger', newest?.status && !lastDecision(view)?.is_vote_only],
    ['Keys', newest?.stored?.frames === 1],
    [null, newest],
    ['Identity', view.doodle],
    ['Observe', view.has_footage],
  ];
  const stage = reached.find(([, isSo]) => isSo)?.[0];
  return stage ? STAGES.indexOf(stage) : null;
}

function latestNote({ takes, notes }: LotView): LotSummary['note'] {
  const newest = takes.at(-1);
  const note = notes.findLast(
    ({ kind, take, state }) => kind === 'note' && take === newest?.name && state === 'open',
  );
  if (!note) return null;
  const { take, text } = note;
  const frame = note.frame ?? 0;
  return { take, frame, number: frame + (newest?.stored?.first_number ?? 0), text };
}
