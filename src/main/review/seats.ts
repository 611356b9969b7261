// A critic's side of a round: the link to a seat, and what that seat is shown.
import type { Brief, SeatFault } from '../../common/api.ts';
import type { Round } from '../../common/formats/round.ts';
import type { SealedSeat } from '../../common/formats/seal.ts';
import { Refusal } from '../../common/refusal.ts';
import { type BlindRole, framesToWatch } from '../../common/watch.ts';
import type { Lot } from '../lots/lot.ts';
import type { Strip } from '../media/index.ts';
import { isSameSecret } from '../system/hash.ts';
import { ROUND_ID, readReveal, readRound } from './rounds.ts';
import { blindStrips, readSubjects } from './subjects.ts';
import { noteFirstShowing, readIntakes, readSeal } from './vault.ts';

export interface Seat {
  lot: Lot;
  round: Round;
  sealed: SealedSeat;
}

/** The only kind of refusal that a critic may read. Any other can name a take or a file. */
export class SeatRefusal extends Refusal {
  readonly fault: SeatFault;

  constructor(fault: SeatFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

export function seatLink(round: string, { secret }: SealedSeat): string {
  return `/seat/${round}.${secret}/`;
}

/** The seat that a link's token opens. `lotOfRound` limits it to the lots that the server has open. */
export async function findSeat(
  token: string,
  lotOfRound: (round: string) => Promise<Lot | null>,
): Promise<Seat> {
  const [id = '', secret = ''] = token.split('.');
  const seal = ROUND_ID.test(id) ? await readSeal(id) : null;
  const sealed = seal?.seats.find((seat) => isSameSecret(seat.secret, secret));
  const lot = sealed && (await lotOfRound(id));
  if (!lot) throw new SeatRefusal('unknown_seat', 'This link opens no seat. Ask for a new one.');
  const round = await readRound(lot, id);
  if (round.sha256 !== seal?.round_sha256)
    throw new Refusal(`${round.file} has changed since it was opened.`);
  const seat = { lot, round: round.record, sealed };
  await requireOpen(seat);
  return seat;
}

export async function requireOpen({ lot, round }: Seat): Promise<void> {
  if (await readReveal(lot, round.id)) {
    throw new SeatRefusal('round_over', 'This review is over and takes no more answers.');
  }
}

export async function briefFor(seat: Seat): Promise<Brief> {
  const { lot, round, sealed } = seat;
  const { fps, frames, panels, hasSound } = await stripOf(seat);
  const { design } = await readSubjects(lot, round);
  return {
    round: round.id,
    seat: sealed.id,
    questions: round.questions,
    strip: { fps, frames, panels, hasSound },
    frames_to_watch: framesToWatch(round.strip),
    doodle: design?.record.drawing ?? null,
    synthetic: lot.item.synthetic ?? false,
    verdict: (await readIntakes(round.id, sealed.id)).at(-1)?.id ?? null,
  };
}

/** The path of the seat's strip. The first call starts the clock that a verdict is checked against. */
export async function showStrip(seat: Seat): Promise<string> {
  const { path } = await stripOf(seat);
  await noteFirstShowing(seat.round.id, seat.sealed.id);
  return path;
}

async function stripOf({ lot, round, sealed }: Seat): Promise<Strip<BlindRole>> {
  return (await blindStrips(lot, round))[sealed.after_side];
}
