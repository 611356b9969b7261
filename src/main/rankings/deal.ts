// Dealing a critic their next pair. It becomes a round of one seat, so every rule of a blind round holds for it.
import { randomInt } from 'node:crypto';
import { rm } from 'node:fs/promises';
import type { Ranking } from '../../common/formats/ranking.ts';
import type { PinnedTake, Round } from '../../common/formats/round.ts';
import type { Side } from '../../common/formats/seal.ts';
import type { Vote } from '../../common/ranking.ts';
import { Refusal } from '../../common/refusal.ts';
import { PREFERENCE } from '../../common/review/index.ts';
import { clamp } from '../../common/statistics.ts';
import type { Lot } from '../lots/index.ts';
import {
  drawSeats,
  firstShownAt,
  holderOf,
  type Lineup,
  lockRound,
  privatePath,
  readReceived,
  readSeal,
  type SeatAddress,
  sealRound,
  stripTerms,
  verdictOf,
} from '../rounds/index.ts';
import { mostBalancingPair, mostTellingPair, pairsAmong, type TakePair } from '../votes/index.ts';
import { dealtPairs, isAuthorIn, readRanking, readRankingEnd } from './records.ts';
import { voteOf } from './results.ts';

/** What the studio's machine knows of a pair while the ranking is open. */
interface Dealt {
  round: string;
  /** The critic's seat in the ranking. */
  seat: string;
  pair: TakePair;
  side: Side;
  vote: Vote | null;
}

const RUN_SECONDS = 180;
/** To load a pair, look again and answer. */
const SECONDS_TO_ANSWER = 12;
const PAIRS_IN_A_RUN = { least: 3, most: 8 };

/** How many pairs make about three minutes, when each takes `seconds` to watch. */
export function runLength(takes: number, seconds: number): number {
  const fitting = Math.round(RUN_SECONDS / (seconds + SECONDS_TO_ANSWER));
  return Math.min(clamp(fitting, PAIRS_IN_A_RUN.least, PAIRS_IN_A_RUN.most), pairsAmong(takes).length);
}

/**
 * Makes the round at `address`, unless it is there, and resolves to whether it now is: a ranking that has ended deals no
 * more. A critic who is given their whole run at once gets a balanced design, and any other the most telling pair.
 */
export function dealPair(given: Lot, address: SeatAddress, isAllAtOnce: boolean): Promise<boolean> {
  const { round: id, seat } = holderOf(address);
  return lockRound(given, id, async (lot) => {
    const rounds = (await dealtPairs(lot, id)).map(({ record }) => record);
    if (rounds.some((round) => round.id === address.round)) return true;
    if (await readRankingEnd(lot, id)) return false;
    const { record: ranking, file, sha256 } = await readRanking(lot, id);
    if (sha256 !== (await readSeal(id))?.round_sha256)
      throw new Refusal(`${file} has changed since it was opened.`);
    if (await firstShownAt(address.round, address.seat))
      throw new Refusal(
        `${lot.path}: the record of ${address.round} has gone since it was shown. Restore it.`,
      );
    // A deal that was cut short leaves a seal with no round.
    await rm(privatePath(address.round), { recursive: true, force: true });

    const dealt = await Array.fromAsync(rounds, (round) => lookAt(round, ranking));
    const pair = choosePair(ranking, dealt, seat, isAllAtOnce);
    const lineup = lineupOf(ranking, pair);
    const { strip } = await stripTerms(lot, lineup);
    const { synthetic } = ranking;
    const terms = { ...lineup, strip, questions: [PREFERENCE], synthetic };
    const seats = drawSeats(1, true).map((drawn) => ({
      ...drawn,
      after_side: sideOwed(pair, dealt) ?? drawn.after_side,
    }));
    await sealRound(
      lot,
      address.round,
      { format_version: 1, ...terms, train_eligible: false, warnings: [] },
      { seats },
    );
    return true;
  });
}

/** The later take is the round's new one. */
function lineupOf({ takes, source, soundtrack }: Ranking, [first, second]: TakePair): Lineup {
  const [before, after] = [takes[first], takes[second]] as [PinnedTake, PinnedTake];
  return { kind: 'ab', before, after, source, soundtrack, design: null };
}

async function lookAt(round: Round, ranking: Ranking): Promise<Dealt> {
  const sealed = (await readSeal(round.id))?.seats[0];
  if (!sealed) throw new Refusal(`The sides of ${round.id} are not on this machine.`);
  const sent = (await readReceived(round.id, sealed.id)).at(-1);
  const verdict = sent && verdictOf(sent);
  const counts = verdict && !isAuthorIn(ranking, verdict.critic.name);
  return {
    round: round.id,
    seat: holderOf({ round: round.id, seat: sealed.id }).seat,
    pair: [round.before, round.after].map((pin) =>
      ranking.takes.findIndex(({ name }) => name === pin?.name),
    ) as TakePair,
    side: sealed.after_side,
    vote: counts ? voteOf(round, { verdict, receipt: sealed }) : null,
  };
}

function choosePair(
  { takes, pairs_each }: Ranking,
  dealt: Dealt[],
  seat: string,
  isAllAtOnce: boolean,
): TakePair {
  const pairsOf = (isOwn: boolean): TakePair[] =>
    dealt.filter((each) => (each.seat === seat) === isOwn).map(({ pair }) => pair);
  const urn = pairsAmong(takes.length);
  const pairs = [...urn].map(() => urn.splice(randomInt(urn.length), 1)[0] as TakePair);
  const run = { pairs, given: pairsOf(true), length: pairs_each };
  if (isAllAtOnce) return mostBalancingPair(takes.length, pairsOf(false), run);
  const names = takes.map(({ name }) => name);
  return mostTellingPair(
    names,
    dealt.flatMap(({ vote }) => vote ?? []),
    run,
  );
}

/** The side that the later take has had less often in this pair, or null if it has had both alike. */
function sideOwed(pair: TakePair, dealt: Dealt[]): Side | null {
  const sides = dealt.filter((each) => `${each.pair}` === `${pair}`).map(({ side }) => side);
  const lead = 2 * sides.filter((side) => side === 'A').length - sides.length;
  return lead === 0 ? null : lead > 0 ? 'B' : 'A';
}
