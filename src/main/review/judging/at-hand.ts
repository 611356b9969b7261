// Finding a strip means looking at every file of every take. A class asks hundreds of times a minute.
import { existsSync } from 'node:fs';
import type { Round } from '../../../common/formats/round.ts';
import type { Lot } from '../../lots/lot.ts';
import { compactStrip } from '../../media/index.ts';
import { blindStrips } from './subjects.ts';

type Strips = Awaited<ReturnType<typeof blindStrips>>;

const KEPT_MS = 60_000;

const kept = new Map<string, Promise<Strips>>();

/** A round's strips, as found within the last minute. They cannot be stale, since the round fixes their pictures by hash. */
export async function stripsAtHand(lot: Lot, round: Round, isCompact: boolean): Promise<Strips> {
  const key = [round.id, isCompact, lot.path].join();
  const found = kept.get(key) ?? keep(key, isCompact ? compactStrips(lot, round) : blindStrips(lot, round));
  const strips = await found;
  if (Object.values(strips).every(({ path }) => existsSync(path))) return strips;
  // The cache was emptied. The first caller to notice builds them again, for all.
  if (kept.get(key) === found) kept.delete(key);
  return stripsAtHand(lot, round, isCompact);
}

/** Both together, like the strips themselves, so that the wait tells nothing. */
async function compactStrips(lot: Lot, round: Round): Promise<Strips> {
  const { A, B } = await stripsAtHand(lot, round, false);
  const compact = async (strip: typeof A): Promise<typeof A> => ({
    ...strip,
    path: await compactStrip(strip.path, strip.frames),
  });
  return { A: await compact(A), B: await compact(B) };
}

function keep(key: string, finding: Promise<Strips>): Promise<Strips> {
  const drop = (): void => void kept.delete(key);
  kept.set(key, finding);
  finding.then(() => setTimeout(drop, KEPT_MS).unref(), drop);
  return finding;
}
