// A round's files in its lot, and the drawing of its sides.

import { randomBytes, randomInt } from 'node:crypto';
import receiptSchema from '../../../schemas/receipt.schema.json' with { type: 'json' };
import roundSchema from '../../../schemas/round.schema.json' with { type: 'json' };
import verdictSchema from '../../../schemas/verdict.schema.json' with { type: 'json' };
import type { Receipt } from '../../common/formats/receipt.ts';
import type { Round } from '../../common/formats/round.ts';
import type { SealedSeat, Side } from '../../common/formats/seal.ts';
import type { Verdict } from '../../common/formats/verdict.ts';
import { Refusal } from '../../common/refusal.ts';
import { type Citation, type Hashed, type Lot, namesIn, readRecord, takeFile } from '../lots/index.ts';
import { checker, sha256 } from '../system/index.ts';

/** All that is fixed of a round before its seats are drawn. */
export type Terms = Omit<Round, 'id' | 'opened_at' | 'seats'>;

export const ROUNDS = 'rounds';
export const REVIEWS = 'reviews';
export const RANKINGS = 'rankings';
export const RANKING_ID = /^k\d{8}-[0-9a-f]{8}$/;
/** A round of the lot, or a pair in a ranking, which is named for the ranking, the seat and its place in the run. */
export const ROUND_ID = /^(?:r\d{8}-[0-9a-f]{8}|(k\d{8}-[0-9a-f]{8})-(s\d+)-\d+)$/;

export const checkRound = checker<Round>(roundSchema);
export const checkVerdict = checker<Verdict>(verdictSchema);
const checkReceipt = checker<Receipt>(receiptSchema);

/** All that belongs to a ranking lies in one folder, apart from the lot's own rounds. */
export const folderFor = (id: string, usual: string): string => (id.startsWith('k') ? RANKINGS : usual);
export const roundFile = (id: string): string => `${folderFor(id, ROUNDS)}/${id}.json`;
export const revealFile = (id: string): string => `${folderFor(id, ROUNDS)}/${id}.reveal.json`;
export const testsFile = (id: string): string => `${ROUNDS}/${id}.tests.json`;
export const verdictFile = (id: string): string => `${folderFor(id, REVIEWS)}/${id}.json`;
export const receiptFile = (id: string): string => `${folderFor(id, REVIEWS)}/${id}.receipt.json`;

export async function roundIds(lot: Lot): Promise<string[]> {
  const names = await namesIn(lot, ROUNDS);
  return names.map((name) => name.replace(/\.json$/, '')).filter((id) => ROUND_ID.test(id));
}

export async function readRound(lot: Lot, id: string): Promise<Hashed<Round>> {
  const round = ROUND_ID.test(id) && (await readRecord(lot, roundFile(id), checkRound));
  if (round && round.record.id === id) return round;
  throw new Refusal(`${lot.path} has no round "${id}".`, {
    inTerminal: '"sweatbox review status" lists its rounds.',
  });
}

/** Oldest first. Catch trials belong to their round, and are left out. */
export async function readRounds(lot: Lot): Promise<Hashed<Round>[]> {
  const rounds = await Promise.all((await roundIds(lot)).map((id) => readRound(lot, id)));
  return rounds
    .filter(({ record }) => !record.is_catch)
    .sort((a, b) => a.record.opened_at.localeCompare(b.record.opened_at));
}

export function readVerdict(lot: Lot, id: string): Promise<Hashed<Verdict> | null> {
  return readRecord(lot, verdictFile(id), checkVerdict);
}

export function readReceipt(lot: Lot, id: string): Promise<Hashed<Receipt> | null> {
  return readRecord(lot, receiptFile(id), checkReceipt);
}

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

export function takeCitation({ name, sha256 }: Round['after']): Citation {
  return { file: takeFile(name), sha256 };
}
