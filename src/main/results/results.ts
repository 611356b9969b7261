import type { LedgerEntry } from '../../common/decision.ts';
import type { Advice } from '../../common/formats/policy.ts';
import type { Reveal } from '../../common/formats/reveal.ts';
import { describeStep } from '../../common/learn/index.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  type Agreement,
  type CatchTrials,
  cautionAbout,
  countVotes,
  describePasses,
  describeVotes,
  exactTest,
  explainReasons,
  isByModel,
  type PanelFigures,
  type Position,
  type Preference,
  type RoundResults,
  type RoundStatus,
  SIGNIFICANCE,
  type VerdictView,
  type Votes,
  wilsonInterval,
  winsNeeded,
} from '../../common/review/index.ts';
import { sum } from '../../common/statistics.ts';
import { counted, listed } from '../../common/words.ts';
import { readGrading } from '../grading/index.ts';
import { type Lot, readHistory, readPolicy, roundOfEntry } from '../lots/index.ts';
import {
  catchResults,
  countAnswers,
  ownCatchTrial,
  readLateVerdicts,
  readReveal,
  readRound,
  readSignedVerdicts,
  repliesOf,
  roundStatus,
  type Tally,
  tally,
  unblind,
} from '../rounds/index.ts';
import { failuresOf, reportedPasses } from './faults.ts';

type Revealed = Omit<RoundResults, keyof RoundStatus | 'entry' | 'status' | 'reasons' | 'advice'>;

const MODEL_APART = 'Not counted: people sat on this panel, and their seats decide.';
const SIDES_ELSEWHERE = 'Its verdicts are kept, but only the machine that opened it knows their sides';

const QUESTIONS = ['preference', 'ready', 'event', 'identity'] as const;

/** An ended round's votes, verdicts and decision, read from the lot alone. */
export async function roundResults(lot: Lot, id: string): Promise<RoundResults> {
  const [revealed, history] = await Promise.all([revealedVerdicts(lot, id), readHistory(lot)]);
  const entry = history.entries.find((each) => roundOfEntry(each) === id) ?? null;
  const status = await roundStatus(lot, id, history);
  const sawStills = revealed.verdicts.some((each) => each.counted && each.receipt.packet?.form === 'folder');
  return {
    ...status,
    ...revealed,
    ...(revealed.verdicts.length === 0 &&
      status.seats.some(({ answered }) => answered) && { headline: SIDES_ELSEWHERE }),
    warnings: [...status.warnings, ...describeWaiver((await requireRevealed(lot, id)).waiver)],
    advice: entry ? await adviceAfter(lot, status.after, entry) : [],
    entry,
    status: entry?.decision.status ?? null,
    reasons: entry
      ? explainReasons(entry.decision, {
          panel: { votes: revealed.votes, seats: revealed.deciding_seats },
          sawStills,
          lackedFootage: lackedFootage(entry),
        })
      : [],
  };
}

export async function revealedVerdicts(lot: Lot, id: string): Promise<Revealed> {
  const round = await readRound(lot, id);
  const reveal = await requireRevealed(lot, id);
  const signed = await readSignedVerdicts(lot, round, reveal, (await readPolicy(lot)).trusted_keys);
  const { kind, before } = round.record;
  const outcome = tally(signed, { ...round.record, models_apart: reveal.models_apart });
  const caught = await catchResults(lot, round.record);
  const marking = await readGrading(lot, round.record);
  const verdicts = signed.map((each) => ({
    id: each.receipt.verdict,
    verdict: each.verdict,
    receipt: each.receipt,
    trust: each.trust,
    counted: outcome.counted.includes(each),
    caution: outcome.apart.includes(each)
      ? MODEL_APART
      : cautionAbout(each.receipt, outcome.counted.includes(each), kind),
    ...unblind(each),
    catch_trial: ownCatchTrial(caught, each),
    replies: repliesOf(round.record, each),
    marking: marking?.marks.filter(({ verdict }) => verdict === each.receipt.verdict) ?? [],
  }));
  const headline = kind === 'ab' ? headlineOf(outcome, before !== null) : describePasses(kind, verdicts);
  const isByModels = outcome.counted.length > 0 && outcome.counted.every(isByModel);
  return {
    headline: isByModels ? `${headline} (models alone)` : headline,
    votes: outcome.votes,
    deciding_seats: outcome.seats,
    panel: panelFigures(verdicts, round.record.catch_round !== undefined, outcome.apart.map(unblind)),
    verdicts,
    late: await readLateVerdicts(lot, round.record, reveal),
    answer_counts: countAnswers(round.record, verdicts),
    marking,
  };
}

async function requireRevealed(lot: Lot, id: string): Promise<Reveal> {
  const reveal = await readReveal(lot, id);
  if (reveal) return reveal.record;
  throw new Refusal(`Round ${id} is still open, so its sides and votes are sealed. Close it first.`);
}

function headlineOf({ counted: signed, votes }: Tally, isPair: boolean): string {
  if (signed.length === 0) return 'No verdicts';
  if (isPair) return describeVotes(votes);
  const ready = signed.filter((each) => unblind(each).answers.after.ready === 'yes');
  return `Found ready by ${ready.length} of ${counted(signed.length, 'critic')}`;
}

/** Whether a round made this entry about motion with no footage to show. */
export function lackedFootage(entry: LedgerEntry): boolean {
  const { claims, critic } = entry.input;
  return (
    roundOfEntry(entry) !== null && claims.includes('motion') && !critic.scope.includes('source_comparison')
  );
}

function describeWaiver(waiver: Reveal['waiver']): string[] {
  return waiver
    ? [`Closed without ${listed(waiver.steps.map(describeStep))}. The reason given: ${waiver.reason}`]
    : [];
}

/** The studio's advice on what a round found wrong with its take, and on what other tools report of it. */
async function adviceAfter(lot: Lot, take: string, { input }: LedgerEntry): Promise<Advice[]> {
  const { advice } = await readPolicy(lot);
  const failures = failuresOf(input);
  const reported = await reportedPasses(
    lot,
    take,
    advice.map(({ fault }) => fault),
  );
  return advice.filter(({ fault }) => failures.includes(fault) || reported.get(fault) === false);
}

/** From unblinded verdicts to the figures that say how far they can be trusted. Pure. */
export function panelFigures(
  verdicts: VerdictView[],
  hadCatchTrials: boolean,
  apart: Pick<VerdictView, 'preferred'>[] = [],
): PanelFigures {
  const panel = verdicts.filter(({ counted, receipt }) => counted && receipt.independent);
  const isPair = verdicts.some(({ preferred }) => preferred !== null);
  return {
    critics: panel.length,
    models: panel.filter(isByModel).length,
    models_apart:
      apart.length > 0 ? { models: apart.length, votes: isPair ? countVotes(apart) : null } : null,
    preference: isPair ? preference(countVotes(panel)) : null,
    position: isPair ? position(panel) : null,
    agreement: QUESTIONS.flatMap((question) => agreement(panel, question) ?? []),
    catch_trials: hadCatchTrials ? catchTrials(panel) : null,
  };
}

function preference({ after, before }: Votes): Preference {
  const decided = after + before;
  const p = exactTest(after, decided);
  const wins_needed = winsNeeded(decided);
  const leader = after > before ? 'after' : 'before';
  return {
    wins: after,
    decided,
    p,
    interval: decided > 0 ? wilsonInterval(after, decided) : null,
    wins_needed,
    finding: wins_needed === null ? 'too_small' : p < SIGNIFICANCE ? leader : 'cannot_tell',
  };
}

/** Seats are balanced, but absentees and ties can undo that, and then a liking for a take looks like one for its place. */
function position(panel: VerdictView[]): Position {
  const chose = panel.filter(({ preferred }) => preferred !== 'same');
  const decided = chose.length;
  const first = chose.filter(({ verdict }) => verdict.preference === 'A').length;
  const sawNewFirst = chose.filter(({ receipt }) => receipt.after_side === 'A').length;
  const isBalanced = Math.abs(2 * sawNewFirst - decided) <= Math.max(1, Math.sqrt(decided));
  return { first, decided, p: isBalanced ? exactTest(first, decided) : null };
}

function agreement(panel: VerdictView[], question: Agreement['question']): Agreement | null {
  const answers = panel.flatMap(
    (view) => (question === 'preference' ? view.preferred : view.answers.after[question]) ?? [],
  );
  if (answers.length < 2) return null;
  const camps = [...Map.groupBy(answers, String).values()].map(({ length }) => length);
  const pairsAmong = (count: number): number => (count * (count - 1)) / 2;
  return {
    question,
    most: Math.max(...camps),
    pairs: sum(camps.map(pairsAmong)) / pairsAmong(answers.length),
  };
}

function catchTrials(panel: VerdictView[]): CatchTrials {
  const twin = panel.find(({ catch_trial }) => catch_trial)?.catch_trial?.twin;
  return {
    ...(twin && { twin }),
    answered: panel.filter(({ catch_trial }) => catch_trial).length,
    guessed: panel.filter(({ catch_trial }) => catch_trial?.guessed).length,
    votes_without_guessers: countVotes(panel.filter(({ catch_trial }) => !catch_trial?.guessed)),
  };
}
