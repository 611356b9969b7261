import { randomBytes, randomInt } from 'node:crypto';
import type { SealedSeat, Side } from '../../common/formats/seal.ts';
import { sha256 } from '../system/hash.ts';

export function otherSide(side: Side): Side {
  return side === 'A' ? 'B' : 'A';
}

/** Seats with the after take as often on A as on B, to within one. A take shown alone is always A. */
export function drawSeats(count: number, hasBefore: boolean): SealedSeat[] {
  const oddOneOut = randomInt(2);
  const urn = Array.from(
    { length: count },
    (_, index): Side => (hasBefore && index % 2 === oddOneOut ? 'B' : 'A'),
  );
  return Array.from({ length: count }, (_, index) => ({
    id: `s${index + 1}`,
    after_side: urn.splice(randomInt(urn.length), 1)[0] as Side,
    salt: randomBytes(32).toString('hex'),
    secret: randomBytes(16).toString('hex'),
  }));
}

/** Fixes a seat's side without showing it, until the salt is revealed. */
export function commitmentOf(round: string, seat: Omit<SealedSeat, 'secret'>): string {
  return sha256(`${round}:${seat.id}:${seat.after_side}:${seat.salt}`);
}
