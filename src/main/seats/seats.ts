// A critic's side of a round: the link to a seat, and what that seat is shown.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Round } from '../../common/formats/round.ts';
import type { SealedSeat } from '../../common/formats/seal.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  type BlindRole,
  type Brief,
  framesToWatch,
  KINDS,
  type SeatFault,
} from '../../common/review/index.ts';
import { frameNumbers } from '../../common/strip.ts';
import type { Lot } from '../lots/index.ts';
import { blindCloseUp, type Strip } from '../media/index.ts';
import { dealPair } from '../rankings/index.ts';
import {
  blindRequests,
  blindStrips,
  holderOf,
  noteFirstShown,
  RANKING_ID,
  ROUND_ID,
  readLineup,
  readReceived,
  readRound,
  readRounds,
  readSeal,
  roundFile,
  type SeatAddress,
  takesAnswers,
  wasOnScreen,
} from '../rounds/index.ts';
import { isSameSecret } from '../system/index.ts';
import { liveInvitationTo } from './invitation-files.ts';

/** Limits seats to the lots that the caller has open. */
export type LotOfRound = (round: string) => Promise<Lot | null>;

export interface Seat {
  lot: Lot;
  round: Round;
  sealed: SealedSeat;
  /** The name that its verdict must give, where an invitation settled one. */
  name?: string | null;
  /** Whether its strip must cross a network, and so should be small. */
  isDistant?: boolean;
  /** When the screen was handed over, if the seat is on it now and had no verdict then. */
  handedAt?: Date;
}

type Strips = Awaited<ReturnType<typeof blindStrips>>;

const KEPT_MS = 60_000;

const kept = new Map<string, Promise<Strips>>();
/** Close-ups are made one at a time, so that a room of critics cannot swamp the studio's machine. */
let lastCloseUp: Promise<unknown> = Promise.resolve();

/** The only kind of refusal that a critic may read. Any other can name a take or a file. */
export class SeatRefusal extends Refusal {
  readonly fault: SeatFault;

  constructor(fault: SeatFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

/** The seat that a link's token opens. */
export async function findSeat(token: string, lotOfRound: LotOfRound): Promise<Seat> {
  return seatAt(await seatOfToken(token), lotOfRound);
}

export async function seatOfToken(token: string): Promise<SeatAddress> {
  const [round = '', secret = ''] = token.split('.');
  const seal = ROUND_ID.test(round) || RANKING_ID.test(round) ? await readSeal(round) : null;
  const sealed = seal?.seats.find((seat) => isSameSecret(seat.secret, secret));
  if (sealed) return { round, seat: sealed.id };
  throw noSuchSeat();
}

export async function requireSealed({ round, seat }: SeatAddress): Promise<SealedSeat> {
  const sealed = (await readSeal(round))?.seats.find(({ id }) => id === seat);
  if (sealed) return sealed;
  throw noSuchSeat();
}

export async function openSeat(address: SeatAddress, lotOfRound: LotOfRound): Promise<Seat> {
  const seat = await seatAt(address, lotOfRound);
  await requireOpen(seat);
  return seat;
}

/** Its round may have ended, and then it shows nothing but still keeps a late verdict. */
export async function seatAt(address: SeatAddress, lotOfRound: LotOfRound): Promise<Seat> {
  const held = holderOf(address);
  await requireSealed(held);
  const lot = await lotOfRound(held.round);
  // An archive's copy of an open round takes no verdicts.
  if (!lot || lot.bag) {
    throw new SeatRefusal(
      'unknown_seat',
      'The studio does not have this shot open. Tell whoever asked you to review.',
    );
  }
  if (held.round !== address.round && !existsSync(join(lot.path, roundFile(address.round)))) {
    const isPacket = (await liveInvitationTo(held))?.via === 'packet';
    if (!(await dealPair(lot, address, isPacket))) throw roundOver();
  }
  const [round, sealed] = [await readRound(lot, address.round), await requireSealed(address)];
  if (round.sha256 !== (await readSeal(address.round))?.round_sha256)
    throw new Refusal(`${round.file} has changed since it was opened.`);
  return { lot, round: round.record, sealed };
}

export function noSuchSeat(): SeatRefusal {
  return new SeatRefusal(
    'unknown_seat',
    'This link does not work. Check that you have all of it, or ask for a new one.',
  );
}

async function requireOpen({ lot, round }: Seat): Promise<void> {
  if (!(await takesAnswers(lot, round.id))) throw roundOver();
}

export function roundOver(): SeatRefusal {
  return new SeatRefusal(
    'round_over',
    'This review is over and takes no more answers. Those that were saved in time are kept.',
  );
}

export async function briefFor(seat: Seat): Promise<Brief> {
  const { lot, round, sealed } = seat;
  const { fps, frames, panels, hasSound } = await stripOf(seat);
  const { design } = await readLineup(lot, round);
  return {
    round: round.id,
    seat: sealed.id,
    kind: round.kind,
    ...(holderOf({ round: round.id, seat: sealed.id }).round !== round.id && { is_pair: true }),
    questions: round.questions,
    strip: { fps, frames, panels, hasSound, viewing: round.strip.viewing },
    frame_numbers: await blindNumbers(seat, frames),
    frames_to_watch: framesToWatch(round.strip),
    doodle: design?.record.drawing ?? null,
    synthetic: lot.item.synthetic ?? false,
    verdict: (await readReceived(round.id, sealed.id)).at(-1)?.id ?? null,
    is_final: whyFinal(seat) !== null,
  };
}

/** Null while a verdict from this seat can be corrected. */
export function whyFinal({ round, sealed, handedAt }: Seat): string | null {
  if (KINDS[round.kind].isFirstImpression) return 'a first impression stands';
  if (handedAt || !wasOnScreen({ round: round.id, seat: sealed.id })) return null;
  return "its verdict is final, since the studio's screen shows which take is which";
}

/** A catch trial is numbered as its real pair is, or it would stand out. */
async function blindNumbers(
  { lot, round: own, isDistant = false }: Seat,
  frames: number,
): Promise<Brief['frame_numbers']> {
  const real = own.is_catch && (await readRounds(lot)).find(({ record }) => record.catch_round === own.id);
  const round = real ? real.record : own;
  const { exposures } = (await stripsAtHand(lot, round, isDistant)).A;
  const [A = [], B = A, source = []] = [exposures.A, exposures.B, exposures.source].map(
    (exposure) => exposure && frameNumbers(exposure),
  );
  const isAsDrawn = KINDS[round.kind].picture === 'take';
  const each = (number: (frame: number) => number | undefined): (number | null)[] =>
    Array.from({ length: frames }, (_, frame) => number(frame) ?? null);
  return {
    takes: each((frame) => (isAsDrawn && A[frame] === B[frame] ? A[frame] : undefined)),
    source: each((frame) => source[frame]),
  };
}

/** The path of the seat's strip. The first call starts the clock that a verdict is checked against. */
export async function showStrip(seat: Seat): Promise<string> {
  const { path } = await stripOf(seat);
  await noteFirstShown(seat.round.id, seat.sealed.id);
  return path;
}

/** One frame of the seat's strip, as large as both takes allow. Null if it has no such frame, or may not be paused. */
export async function showCloseUp(
  seat: Seat,
  frame: number,
  signal: AbortSignal,
): Promise<Buffer<ArrayBuffer> | null> {
  const { lot, round, sealed } = seat;
  await requireOpen(seat);
  if (round.strip.viewing || frame >= round.strip.frames) return null;
  const turn = lastCloseUp.then(async () => {
    signal.throwIfAborted();
    return blindCloseUp((await blindRequests(lot, round, { signal }))[sealed.after_side], frame, signal);
  });
  lastCloseUp = turn.catch(() => {});
  return turn;
}

async function stripOf(seat: Seat): Promise<Strip<BlindRole>> {
  const { lot, round, sealed, isDistant = false } = seat;
  await requireOpen(seat);
  return (await stripsAtHand(lot, round, isDistant))[sealed.after_side];
}

/**
 * A round's strips, as found within the last minute: finding them means looking at every file of every take, and a
 * class asks hundreds of times a minute. They cannot be stale, since the round fixes their pictures by hash.
 */
async function stripsAtHand(lot: Lot, round: Round, isCompact: boolean): Promise<Strips> {
  const key = [round.id, isCompact, lot.path].join();
  const found = kept.get(key) ?? keep(key, blindStrips(lot, round, {}, isCompact));
  const strips = await found;
  if (Object.values(strips).every(({ path }) => existsSync(path))) return strips;
  // The cache was emptied. The first caller to notice builds them again, for all.
  if (kept.get(key) === found) kept.delete(key);
  return stripsAtHand(lot, round, isCompact);
}

function keep(key: string, finding: Promise<Strips>): Promise<Strips> {
  const drop = (): void => void kept.delete(key);
  kept.set(key, finding);
  finding.then(() => setTimeout(drop, KEPT_MS).unref(), drop);
  return finding;
}
