import type { RoundResults, RoundStatus } from '../../../common/api.ts';
import type { Reveal } from '../../../common/formats/reveal.ts';
import { Refusal } from '../../../common/refusal.ts';
import { cautionAbout, describeVotes, explainReasons } from '../../../common/review/explain.ts';
import { isByModel } from '../../../common/review/packets.ts';
import { describePasses } from '../../../common/review/replies.ts';
import { counted } from '../../../common/words.ts';
import { roundOfEntry } from '../../lots/citation.ts';
import { readHistory } from '../../lots/history.ts';
import type { Lot } from '../../lots/lot.ts';
import { readPolicy } from '../../lots/policy.ts';
import { catchResults, ownCatchTrial } from '../catch-trials.ts';
import { readBallots } from '../closing/ballots.ts';
import { lackedFootage } from '../closing/entry.ts';
import { describeWaiver } from '../closing/steps.ts';
import { type Tally, tally, unblind } from '../closing/tally.ts';
import { readLateVerdicts } from '../late.ts';
import { readMarking } from '../marking/sheets.ts';
import { readReveal, readRound } from '../rounds.ts';
import { roundStatus } from '../status.ts';
import { adviceAfter } from './advice.ts';
import { panelFigures } from './panel.ts';
import { countAnswers, repliesOf } from './replies.ts';

type Revealed = Omit<RoundResults, keyof RoundStatus | 'entry' | 'status' | 'reasons' | 'advice'>;

const MODEL_APART = 'Not counted: people sat on this panel, and their seats decide.';
const SIDES_ELSEWHERE = 'Its verdicts are kept, but only the machine that opened it knows their sides';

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
  const ballots = await readBallots(lot, round, reveal, (await readPolicy(lot)).trusted_keys);
  const { kind, before } = round.record;
  const outcome = tally(ballots, { ...round.record, models_apart: reveal.models_apart });
  const caught = await catchResults(lot, round.record);
  const marking = await readMarking(lot, round.record);
  const verdicts = ballots.map((ballot) => ({
    id: ballot.receipt.verdict,
    verdict: ballot.verdict,
    receipt: ballot.receipt,
    trust: ballot.trust,
    counted: outcome.counted.includes(ballot),
    caution: outcome.apart.includes(ballot)
      ? MODEL_APART
      : cautionAbout(ballot.receipt, outcome.counted.includes(ballot), kind),
    ...unblind(ballot),
    catch_trial: ownCatchTrial(caught, ballot),
    replies: repliesOf(round.record, ballot),
    marking: marking?.marks.filter(({ verdict }) => verdict === ballot.receipt.verdict) ?? [],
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

function headlineOf({ counted: ballots, votes }: Tally, isPair: boolean): string {
  if (ballots.length === 0) return 'No verdicts';
  if (isPair) return describeVotes(votes);
  const ready = ballots.filter((ballot) => unblind(ballot).answers.after.ready === 'yes');
  return `Found ready by ${ready.length} of ${counted(ballots.length, 'critic')}`;
}
