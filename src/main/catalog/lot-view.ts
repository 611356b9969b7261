// Everything that the studio shows of a lot.

import { basename } from 'node:path';
import type { LedgerEntry } from '../../common/decision.ts';
import type { StoredMedia, Take } from '../../common/formats/take.ts';
import type { SideAnswers } from '../../common/formats/verdict.ts';
import type {
  EntrySummary,
  LotView,
  MediaFacts,
  SourceFacts,
  TakeView,
  VerdictDigest,
} from '../../common/lot.ts';
import {
  CAME_LATE,
  explainReasons,
  GRADE_ANSWERS,
  gradedItemLabel,
  isByModel,
  type LateVerdict,
  PREFERENCE_WORDS,
  QUESTION_WORDS,
  type RoundStatus,
  takesUnderReview,
  type VerdictView,
} from '../../common/review/index.ts';
import {
  batchEntries,
  describeFault,
  fieldText,
  findDoodle,
  frameCount,
  hasFootage,
  hiddenTakes,
  isLoneRecord,
  isRemovedLot,
  type KnownTake,
  readAlignment,
  readAnnotations,
  readFollowed,
  readHistory,
  readPolicy,
  readReportedTests,
  readReview,
  readSoundtrack,
  readSource,
  readSourceRecord,
  readStandings,
  readTake,
  recordedCategory,
  reviewFiles,
  roundOfEntry,
  type Standings,
  shownParent,
  soundApprovals,
  sourceRejection,
  standingOf,
  statedStage,
  type TakeOf,
  takeFinder,
  takeInCut,
  takeNames,
  takesInPlace,
  UNALIGNED,
} from '../lots/index.ts';
import { datedResults } from '../measure/index.ts';
import { allRankingStatuses } from '../rankings/index.ts';
import { isVoteOnly, lackedFootage, revealedVerdicts } from '../results/index.ts';
import { readRound, roundAllows, roundIds, roundStatus, verdictFile } from '../rounds/index.ts';
import { sha256 } from '../system/index.ts';
import { staleRefs } from './evidence.ts';
import type { Inspection } from './inspection.ts';
import { viewNotes } from './notes.ts';

type ListedTake = Pick<KnownTake, 'name' | 'parent' | 'record'>;

export function lotKey(path: string): string {
  return sha256(path).slice(0, 12);
}

export async function viewLot(inspection: Inspection): Promise<LotView> {
  const { lot } = inspection;
  const { path, item } = lot;
  const history = (await inspection.attempt(readHistory(lot))) ?? { entries: [], fault: null };
  if (history.fault) inspection.problems.add(describeFault(lot, history.fault));
  const inherited = (await inspection.attempt(batchEntries(lot))) ?? [];
  const entries = [...inherited, ...history.entries];
  const inPlace = (await inspection.attempt(takesInPlace(lot))) ?? [];
  const takeOf = await takeFinder(lot, inPlace);
  const rounds = await inspection.each(roundIds(lot), async (id) =>
    (await readRound(lot, id)).record.is_catch ? null : roundStatus(lot, id, history),
  );
  rounds.sort((a, b) => a.opened_at.localeCompare(b.opened_at));
  const rankings = (await inspection.attempt(allRankingStatuses(lot))) ?? [];
  const footage = await inspection.attempt(readSource(lot));
  const sound = await inspection.attempt(readSoundtrack(lot));
  const source = await inspection.attempt(readSourceRecord(lot));
  const decisions = { inherited, entries: history.entries, takeOf };
  const standings = (await inspection.attempt(readStandings(lot, decisions))) ?? new Map();
  const hidden = (await inspection.attempt(hiddenTakes(lot))) ?? [];
  const takes = (await viewTakes(inspection, inPlace, lastEntries(entries, takeOf), standings)).filter(
    ({ name }) => !hidden.includes(name),
  );
  const names = takes.map(({ name }) => name);
  return {
    key: lotKey(path),
    id: item.id ?? basename(path),
    path,
    title: item.title,
    blurb: item.blurb || null,
    category: await inspection.attempt(recordedCategory(lot)),
    stage: statedStage(lot),
    cover_credit: item.cover_credit ?? null,
    synthetic: item.synthetic ?? false,
    is_ours: lot.canEdit,
    bag: lot.bag ?? null,
    is_record: isLoneRecord(path),
    takes,
    hidden_takes: hidden,
    is_removed: isRemovedLot(path),
    cut: takeInCut(names, standings, takesUnderReview({ rounds, rankings })),
    approvals: await inspection.each(soundApprovals(lot), async ({ file, record }) => {
      const { take, decision, by, remark, at } = record;
      return { file, take, decision, by, remark, at };
    }),
    has_footage: (await inspection.attempt(hasFootage(lot))) ?? false,
    footage: footage && {
      ...factsOf(footage.record.footage),
      reference: footage.reference,
      masks: footage.masks !== null || Boolean(await inspection.attempt(readFollowed(lot))),
    },
    source,
    rejection: sourceRejection(entries, footage)?.input.critic.gap ?? null,
    doodle: await inspection.attempt(findDoodle(lot)),
    soundtrack: sound && {
      name: sound.name,
      sha256: sound.sha256,
      seconds: sound.seconds,
      offset: sound.offset,
    },
    alignment: (await inspection.attempt(readAlignment(lot))) ?? UNALIGNED,
    panel_size: (await inspection.attempt(readPolicy(lot)))?.panel_size ?? 1,
    rounds,
    rankings,
    ledger: [
      ...summariseEntries(inherited, takeOf, [], true),
      ...summariseEntries(history.entries, takeOf, rounds, false),
    ],
    verdicts: await digestVerdicts(inspection, rounds, source),
    notes: await viewNotes(inspection, takes),
    reported_tests: (await inspection.attempt(readReportedTests(lot))) ?? [],
    stale_refs: await staleRefs(lot, entries),
    problems: [...inspection.problems],
  };
}

async function viewTakes(
  inspection: Inspection,
  inPlace: KnownTake[],
  decided: Map<string | null, LedgerEntry>,
  standings: Standings,
): Promise<TakeView[]> {
  const { lot } = inspection;
  const stored = (await inspection.each(takeNames(lot), (name) => readTake(lot, name)))
    .map(({ record }) => record)
    .sort((a, b) => a.added_at.localeCompare(b.added_at));
  const takes = new Map<string, ListedTake>();
  for (const take of inPlace) takes.set(take.name, take);
  for (const record of stored) takes.set(record.name, { ...record, record });
  // A revision that was copied in keeps its place among the others.
  const order = new Set([...inPlace.flatMap(({ parent, name }) => [parent ?? name, name]), ...takes.keys()]);
  const view = async ({ name, parent, record }: ListedTake): Promise<TakeView> => {
    const { label, keys, holds, matrix } = (await inspection.attempt(readAnnotations(lot, name))) ?? {};
    const results = (await inspection.attempt(datedResults(lot, name))) ?? [];
    const failing = results.filter(({ status, is_stale }) => status === 'fail' && !is_stale);
    return {
      name,
      label,
      parent: await shownParent(lot, { name, parent }),
      status: decided.get(name)?.decision.status ?? null,
      standing: standingOf(name, standings),
      stored: record && factsOfTake(record),
      matrix,
      sheet: keys || holds ? { keys, holds } : undefined,
      failing_tests: results.length > 0 ? failing.map(({ id }) => id) : null,
      tests: results.map(({ id, status, value, unit, is_stale }) => ({ id, status, value, unit, is_stale })),
    };
  };
  return inspection.each(
    [...order].flatMap((name) => takes.get(name) ?? []),
    view,
  );
}

function factsOfTake(take: Take): TakeView['stored'] {
  const { action, added_at, author, note, cycle, origin, media } = take;
  return { action, added_at, author, note, cycle, origin, ...factsOf(media), frames: frameCount(take) };
}

function factsOf({ files: _, ...facts }: StoredMedia): MediaFacts {
  return facts;
}

/** Every verdict that may be read, Sweatbox's own and other tools', in one shape. */
async function digestVerdicts(
  inspection: Inspection,
  rounds: RoundStatus[],
  source: SourceFacts | null,
): Promise<VerdictDigest[]> {
  const { lot } = inspection;
  const theirs = await inspection.each(reviewFiles(lot), (path) =>
    readReview(lot, path, source?.interval ?? null),
  );
  const ended = rounds.filter(({ state }) => roundAllows(state, 'read'));
  const ours = await inspection.each(ended, ({ round }) => revealedVerdicts(lot, round));
  return [
    ...theirs,
    ...ours.flatMap(({ verdicts, late }) => [
      ...verdicts.map((view) =>
        digest({ ...view, file: verdictFile(view.id), after_side: view.receipt.after_side }, isByModel(view)),
      ),
      ...late.map((view) =>
        digest({ ...view, caution: CAME_LATE, marking: [] }, view.verdict.critic.kind === 'model'),
      ),
    ]),
  ];
}

function digest(
  view: LateVerdict & Pick<VerdictView, 'caution' | 'marking'>,
  isModel: boolean,
): VerdictDigest {
  const { file, verdict, preferred, answers, caution, replies, marking } = view;
  const { name } = verdict.critic;
  return {
    file,
    round: verdict.round,
    critic: isModel ? `${name} (a model)` : name,
    summary: [preferred && `${PREFERENCE_WORDS[preferred]}.`, caution].filter(Boolean).join(' '),
    findings: [
      ...Object.entries(QUESTION_WORDS).flatMap(([key, question]) => {
        const answer = answers.after[key as keyof SideAnswers];
        return answer ? { question, answer } : [];
      }),
      ...marking.map(({ item, outcome }) => ({
        question: `Named ${gradedItemLabel(item).toLowerCase()}`,
        answer: GRADE_ANSWERS[outcome],
      })),
    ],
    replies,
    gap: verdict.gap ?? null,
    repair: verdict.repair ?? null,
    protect: verdict.protect ? [verdict.protect] : [],
    new_side: answers.before ? view.after_side : null,
    moments: [],
  };
}

function summariseEntries(
  entries: LedgerEntry[],
  takeOf: TakeOf,
  rounds: RoundStatus[],
  isFromBatch: boolean,
): EntrySummary[] {
  const ids = new Map(entries.map(({ input, id }) => [input.revision as string | null, id]));
  return entries.map((entry) => {
    const { id, sequence, input, decision } = entry;
    const round = rounds.find((each) => each.round === roundOfEntry(entry));
    return {
      id,
      sequence,
      revision: input.revision,
      parent: ids.get(input.parent) ?? null,
      take: takeOf(entry),
      round: roundOfEntry(entry),
      status: decision.status,
      is_vote_only: round !== undefined && isVoteOnly(round, entry),
      reasons: explainReasons(decision, { lackedFootage: lackedFootage(entry) }),
      gap: fieldText(input.critic.gap),
      failed_tests: input.measured_tests.filter(({ status }) => status === 'fail').map(({ name }) => name),
      is_from_batch: isFromBatch,
    };
  });
}

/** The entry that each take stands on: its last that claims motion or, with none, its last. */
function lastEntries(entries: LedgerEntry[], takeOf: TakeOf): Map<string | null, LedgerEntry> {
  return new Map([...entries, ...entries.filter(claimsMotion)].map((entry) => [takeOf(entry), entry]));
}

function claimsMotion({ input }: LedgerEntry): boolean {
  return input.claims.includes('motion');
}
