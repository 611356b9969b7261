// How far a round has come. Nothing here shows a side or an answer.

import type { Round } from '../../common/formats/round.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  isUnfinished,
  KINDS,
  type RoundStatus,
  type SeatStatus,
  verdictId,
} from '../../common/review/index.ts';
import { listed } from '../../common/words.ts';
import { type History, type Lot, namesIn, readHistory, snapshotOf } from '../lots/index.ts';
import { describeCopy, roundAllows, roundState } from './life.ts';
import { earlyReturns, readReceived, readRoster, readSeal, seatLink } from './private.ts';
import { REVIEWS, readRound, readRounds } from './records.ts';

export async function roundStatus(given: Lot, id: string, history?: History): Promise<RoundStatus> {
  const lot = snapshotOf(given);
  const { record: round } = await readRound(lot, id);
  const [state, seal, reviews] = await Promise.all([
    roundState(lot, id, history),
    // An archive's copy of an open round takes no verdicts.
    lot.bag ? null : readSeal(id),
    namesIn(lot, REVIEWS),
  ]);
  const files = new Set(reviews);
  const live = roundAllows(state, 'answer') ? seal : null;
  const roster = live ? await readRoster(id) : {};
  const statusOf = async (seat: Round['seats'][number], index: number): Promise<SeatStatus> => {
    const sealed = live?.seats[index];
    // A verdict that went to a copy of the lot is in the user's folder, and closing brings it here.
    const answered =
      files.has(`${verdictId(id, seat.id, 1)}.json`) ||
      (!!sealed && (await readReceived(id, seat.id)).length > 0);
    return { ...seat, answered, reserved_for: roster[seat.id], link: sealed ? seatLink(id, sealed) : null };
  };
  const copy = describeCopy(lot, id, live);
  return {
    round: id,
    kind: round.kind,
    state,
    opened_at: round.opened_at,
    before: round.before?.name ?? null,
    after: round.after.name,
    sealed_here: seal !== null,
    seats: await Promise.all(round.seats.map(statusOf)),
    warnings: [...round.warnings, ...(await earlyReturns(id)), ...(copy ? [copy] : [])],
  };
}

/** Oldest first. */
export async function allRoundStatuses(given: Lot): Promise<RoundStatus[]> {
  const lot = snapshotOf(given);
  const [rounds, history] = await Promise.all([readRounds(lot), readHistory(lot)]);
  return Promise.all(rounds.map(({ record }) => roundStatus(lot, record.id, history)));
}

/** The round that a command to end one means when it names none: the only unfinished one, else the latest. */
export async function roundToEnd(lot: Lot): Promise<string> {
  const rounds = await allRoundStatuses(lot);
  const unfinished = rounds.filter(isUnfinished).map(({ round }) => round);
  if (unfinished.length > 1) {
    throw new Refusal(`${lot.path} has several open rounds: ${listed(unfinished)}.`, {
      inTerminal: 'Name one with --round.',
    });
  }
  return latestPreferring(lot, rounds, isUnfinished);
}

export async function roundToShow(lot: Lot): Promise<string> {
  return latestPreferring(lot, await allRoundStatuses(lot), isUnfinished);
}

export async function lastEndedRound(lot: Lot): Promise<string> {
  const hasResults = ({ state, seats }: RoundStatus): boolean =>
    roundAllows(state, 'read') && seats.some((seat) => seat.answered);
  return latestPreferring(lot, await allRoundStatuses(lot), hasResults);
}

export async function lastGradedRound(lot: Lot): Promise<string> {
  const isGraded = ({ state, kind }: RoundStatus): boolean =>
    state === 'closed' && KINDS[kind].seals.length > 0;
  return latestPreferring(lot, await allRoundStatuses(lot), isGraded);
}

function latestPreferring(lot: Lot, rounds: RoundStatus[], prefers: (round: RoundStatus) => boolean): string {
  const latest = rounds.findLast(prefers) ?? rounds.at(-1);
  if (latest) return latest.round;
  throw new Refusal(`${lot.path} has no round yet.`, { inTerminal: 'Open one with "sweatbox review open".' });
}
