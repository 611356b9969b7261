// Draws a round's seats, and writes its secrets to the vault and its commitments to the lot.
import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Expected } from '../../../common/formats/seal.ts';
import { keepBytesInGit, type Lot, lotFile } from '../../lots/lot.ts';
import { oneAtATime } from '../../lots/turns.ts';
import { writeOnce } from '../../system/durable.ts';
import { sha256 } from '../../system/hash.ts';
import { formatJson } from '../../system/json.ts';
import { listCommitment, sealList } from '../marking/expected.ts';
import {
  checkRound,
  REVIEWS,
  ROUNDS,
  readReveal,
  readRound,
  readRounds,
  roundFile,
  type Terms,
} from '../rounds.ts';
import { commitmentOf, drawSeats } from '../sides.ts';
import { readSeal, writeSeal } from '../vault.ts';

interface Wanted {
  terms: Terms;
  critics: number;
  expected?: Expected[];
  catchTerms?: Terms;
}

/** The id of a new round, or of one just like it that is still open. */
export function sealOnce(lot: Lot, wanted: Wanted): Promise<string> {
  const { terms, critics, catchTerms } = wanted;
  return oneAtATime(lot.path, async () => {
    const open = await findOpen(lot, wanted);
    if (open) return open;
    const catch_round = catchTerms && (await seal(lot, { terms: catchTerms, critics }));
    return seal(lot, { ...wanted, terms: { ...terms, catch_round } });
  });
}

async function findOpen(
  lot: Lot,
  { terms, critics, expected, catchTerms }: Wanted,
): Promise<string | undefined> {
  for (const { record } of await readRounds(lot)) {
    const { id, opened_at: _, expected_commitment: __, seats, catch_round, ...theirs } = record;
    const isSame =
      seats.length === critics &&
      Boolean(catch_round) === Boolean(catchTerms) &&
      // Warnings change as other rounds close, and are no part of what was asked for.
      isDeepStrictEqual({ ...theirs, warnings: terms.warnings }, terms);
    const sealed = isSame && !(await readReveal(lot, id)) && (await readSeal(id));
    const twin = sealed && catch_round ? (await readRound(lot, catch_round)).record.twin : undefined;
    if (sealed && twin === catchTerms?.twin && isDeepStrictEqual(sealed.expected?.items, expected)) return id;
  }
  return undefined;
}

async function seal(lot: Lot, { terms, critics, expected: items }: Wanted): Promise<string> {
  const now = new Date().toISOString();
  // Random, so that rounds opened in two copies of a lot can be merged.
  const id = `r${now.slice(0, 10).replaceAll('-', '')}-${randomBytes(4).toString('hex')}`;
  const seats = drawSeats(critics, terms.before !== null);
  const expected = items && sealList(items);
  const round = {
    id,
    opened_at: now,
    ...terms,
    expected_commitment: expected && listCommitment(id, expected),
    seats: seats.map((seat) => ({ id: seat.id, commitment: commitmentOf(id, seat) })),
  };
  const text = formatJson(checkRound(round, 'The round'));
  await keepBytesInGit(lot, ROUNDS);
  await keepBytesInGit(lot, REVIEWS);
  // The seal goes first: a round without one could never be closed.
  const { catch_round } = terms;
  await writeSeal(id, {
    format_version: 1,
    round_sha256: sha256(text),
    lot: lot.path,
    catch_round,
    expected,
    seats,
  });
  await writeOnce(await lotFile(lot, roundFile(id)), text);
  return id;
}
