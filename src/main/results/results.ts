// What an ended round comes to: its votes, verdicts and decision.

import type { LedgerEntry } from '../../common/decision.ts';
import type { Advice } from '../../common/formats/policy.ts';
import type { Reveal } from '../../common/formats/reveal.ts';
import { describeStep } from '../../common/learn/index.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  cautionAbout,
  describePasses,
  describeVotes,
  explainReasons,
  isByModel,
  type RoundResults,
  type RoundStatus,
} from '../../common/review/index.ts';
import { counted, listed } from '../../common/words.ts';
import { readGrading } from '../grading/index.ts';
import { type Lot, readHistory, readPolicy, roundOfEntry, snapshotOf } from '../lots/index.ts';
import {
  catchResults,
  countAnswers,
  ownCatchTrial,
  readEndedRound,
  readLateVerdicts,
  readReveal,
  readRound,
  repliesOf,
  roundStatus,
  type Tally,
  unblind,
} from '../rounds/index.ts';
import { failuresOf, reportedPasses } from './faults.ts';
import { panelFigures } from './panel.ts';

type Revealed = Omit<
  RoundResults,
  keyof RoundStatus | 'entry' | 'status' | 'reasons' | 'advice' | 'is_vote_only'
>;

const MODEL_APART = 'Not counted: people sat on this panel, and their seats decide.';
const SIDES_ELSEWHERE = 'Its verdicts are kept, but only the machine that opened it knows their sides';

/** An ended round's votes, verdicts and decision, read from the lot alone. */
export async function roundResults(given: Lot, id: string): Promise<RoundResults> {
  const lot = snapshotOf(given);
  const [revealed, history] = await Promise.all([revealedVerdicts(lot, id), readHistory(lot)]);
  const entry = history.entries.find((each) => roundOfEntry(each) === id) ?? null;
  const status = await roundStatus(lot, id);
  const sawStills = revealed.verdicts.some((each) => each.counted && each.receipt.packet?.form === 'folder');
  return {
    ...status,
    ...revealed,
    ...(revealed.verdicts.length === 0 &&
      status.seats.some(({ answered }) => answered) && { headline: SIDES_ELSEWHERE }),
    warnings: [...status.warnings, ...describeWaiver((await readReveal(lot, id))?.record.waiver)],
    advice: entry ? await adviceAfter(lot, status.after, entry) : [],
    entry,
    is_vote_only: entry !== null && isVoteOnly(status, entry),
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
  const { kind, before } = (await readRound(lot, id)).record;
  const ended = await readEndedRound(lot, id, (await readPolicy(lot)).trusted_keys);
  if (!ended)
    throw new Refusal(`Round ${id} is still open, so its sides and votes are sealed. Close it first.`);
  const { round, reveal, signed, tally: outcome } = ended;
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
    late: await readLateVerdicts(lot, round.record, reveal.record),
    answer_counts: countAnswers(round.record, verdicts),
    marking,
  };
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

/** An A/B with no footage or no old take, which no vote could have made an acceptance. */
export function isVoteOnly(
  { kind, before }: Pick<RoundStatus, 'kind' | 'before'>,
  entry: LedgerEntry,
): boolean {
  const isOpenQuestion = entry.decision.status === 'milestone_needs_review';
  return kind === 'ab' && isOpenQuestion && (before === null || lackedFootage(entry));
}
