// A round's life: its states, the moves that each allows, and how its files tell which it is in.
//
//   open ── the reveal is written ──▶ closing ── receipts, then any ledger entry ──▶ closed or cancelled

import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import revealSchema from '../../../schemas/reveal.schema.json' with { type: 'json' };
import type { Reveal } from '../../common/formats/reveal.ts';
import type { Seal } from '../../common/formats/seal.ts';
import { Refusal } from '../../common/refusal.ts';
import { appendsEntry, type RoundState } from '../../common/review/index.ts';
import type { History } from '../lots/index.ts';
import {
  addFile,
  type Hashed,
  type Lot,
  lockLot,
  namesIn,
  reach,
  readHistory,
  readRecord,
  roundOfEntry,
  snapshotOf,
} from '../lots/index.ts';
import { checker, formatJson, realPathOf } from '../system/index.ts';
import { folderFor, REVIEWS, readRound, revealFile, roundFile } from './records.ts';

/** `answer` covers all that critics do: being seated, being shown the strip and having a verdict counted. */
type RoundMove = 'answer' | 'close' | 'cancel' | 'read';

/** Repeating the move that ended a round does no harm. */
const MOVES: Record<RoundState, RoundMove[]> = {
  open: ['answer', 'close', 'cancel'],
  closing: ['close', 'read'],
  closed: ['close', 'read'],
  cancelled: ['cancel', 'read'],
};

const checkReveal = checker<Reveal>(revealSchema);

export function roundAllows(state: RoundState, move: RoundMove): boolean {
  return MOVES[state].includes(move);
}

export async function roundState(lot: Lot, id: string, history?: History): Promise<RoundState> {
  const reveal = await readReveal(lot, id);
  if (!reveal) return 'open';
  const { outcome, verdicts } = reveal.record;
  if (outcome === 'cancelled' || !appendsEntry((await readRound(lot, id)).record.kind)) {
    const reviews = new Set(await namesIn(lot, folderFor(id, REVIEWS)));
    return verdicts.every((verdict) => reviews.has(`${verdict.id}.receipt.json`)) ? outcome : 'closing';
  }
  const { entries, fault } = history ?? (await readHistory(lot));
  // Past a fault the ledger cannot say whether it has the entry.
  return fault || entries.some((entry) => roundOfEntry(entry) === id) ? 'closed' : 'closing';
}

/** The state that a round is in or, if it is closing, is bound for. It reads one file. */
export async function roundOutcome(lot: Lot, id: string): Promise<Exclude<RoundState, 'closing'>> {
  return (await readReveal(lot, id))?.record.outcome ?? 'open';
}

export async function takesAnswers(lot: Lot, id: string): Promise<boolean> {
  return roundAllows(await roundOutcome(lot, id), 'answer');
}

/** For a copy of a lot that has not been opened. */
export function hasEndedAt(folder: string, id: string): boolean {
  return existsSync(join(folder, revealFile(id)));
}

/** Words for a lot that was copied while the round was open, for as long as it is still open in the original. */
export function describeCopy({ path, bag }: Lot, id: string, seal: Seal | null): string | null {
  const original = seal?.lot ?? path;
  const isOpenThere = existsSync(join(original, roundFile(id))) && !hasEndedAt(original, id);
  if (bag || !isOpenThere || realPathOf(original) === realPathOf(path)) return null;
  return `This lot is a copy of ${original}, where the round was opened. Close the round there.`;
}

/** Refuses the verdict of a round that is still open, by its real path, in whichever lot that is. */
export async function refuseSealed(lot: Lot, path: string): Promise<void> {
  const id = /^[rk]\d{8}-[0-9a-f]{8}(?=-)/.exec(basename(path).toLowerCase())?.[0];
  if (id && !(await reach(lot, path, '../..', revealFile(id))))
    throw new Refusal(`Round ${id} is still open, so its verdicts are sealed.`);
}

/** The sides and the list of verdicts, or null while they are sealed. */
export function readReveal(lot: Lot, id: string): Promise<Hashed<Reveal> | null> {
  return readRecord(lot, revealFile(id), checkReveal);
}

/** Every move that writes runs in here, on a snapshot that begins once the round's lock is held. */
export function lockRound<T>(lot: Lot, id: string, move: (lot: Lot) => Promise<T>): Promise<T> {
  return lockLot(lot, (locked) => move(snapshotOf(locked)), id);
}

/**
 * Takes a locked round past the point of no return, by writing what `reveal` resolves to. One that is past it
 * already keeps its outcome: either move finishes a round that was cut short.
 */
export async function revealOnce(
  lot: Lot,
  id: string,
  move: 'close' | 'cancel',
  reveal: () => Promise<Reveal>,
): Promise<Hashed<Reveal>> {
  const state = await roundState(lot, id);
  if (state === 'open') await addFile(lot, revealFile(id), formatJson(await reveal()));
  const written = (await readReveal(lot, id)) as Hashed<Reveal>;
  // Closing a round that had no verdict cancels it, and can be repeated.
  if (state === 'closing' || roundAllows(state, move) || written.record.verdicts.length === 0) return written;
  throw new Refusal(`Round ${id} was already ${state}. Open a new round to ask again.`);
}
