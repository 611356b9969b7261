// Writing a round: its secrets to the user's folder, and its commitments to the lot.
import { randomBytes } from 'node:crypto';
import { dirname } from 'node:path';
import type { Seal } from '../../common/formats/seal.ts';
import { addFile, keepBytesInGit, type Lot } from '../lots/index.ts';
import { formatJson, sha256 } from '../system/index.ts';
import { writeSeal } from './private.ts';
import { checkRound, commitmentOf, roundFile, type Terms, verdictFile } from './records.ts';

/** "r" for a round and "k" for a ranking. It is random, so that those opened in two copies of a lot can be merged. */
export function newId(letter: 'r' | 'k'): string {
  return `${letter}${new Date().toISOString().slice(0, 10).replaceAll('-', '')}-${randomBytes(4).toString('hex')}`;
}

export async function sealRound(
  lot: Lot,
  id: string,
  terms: Terms,
  secrets: Pick<Seal, 'seats' | 'expected'>,
): Promise<void> {
  const round = {
    id,
    opened_at: new Date().toISOString(),
    ...terms,
    seats: secrets.seats.map((seat) => ({ id: seat.id, commitment: commitmentOf(id, seat) })),
  };
  await writeSealed(lot, id, checkRound(round, 'The round'), { catch_round: terms.catch_round, ...secrets });
}

export async function writeSealed(
  lot: Lot,
  id: string,
  record: object,
  secrets: Omit<Seal, 'format_version' | 'round_sha256' | 'lot'>,
): Promise<void> {
  const text = formatJson(record);
  for (const file of [roundFile(id), verdictFile(id)]) await keepBytesInGit(lot, dirname(file));
  // The seal goes first: a record without one could never be closed.
  await writeSeal(id, { format_version: 1, round_sha256: sha256(text), lot: lot.path, ...secrets });
  await addFile(lot, roundFile(id), text);
}
