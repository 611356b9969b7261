// One subject is spread over sibling lots, and perhaps a folder in a batch.
import { basename, join } from 'node:path';
import { isOurs, type Lot } from '../lot.ts';
import { checkoutOf, reach, reachAll, reachFirst } from './checkout.ts';

const SIBLING_SUFFIX = /-(gwp|sam|redraw)$/;

/** The name that a public lot shares with its siblings. */
export function subjectOf(lot: Lot): string | null {
  const { kind = 'shot', category } = lot.item;
  if (isOurs(lot) || !['shot', 'subject'].includes(kind)) return null;
  return (category?.trim() || basename(lot.path).replace(SIBLING_SUFFIX, ''))
    .toLowerCase()
    .replaceAll(' ', '-');
}

/** The subject's folder in a batch, where the first wave keeps its pictures. */
export async function batchFolderOf(lot: Lot): Promise<string | null> {
  const subject = subjectOf(lot);
  if (!subject) return null;
  const batches = await reachAll(lot, join(checkoutOf(lot), 'batches'));
  return reachFirst(
    lot,
    batches.map((batch) => join(batch, 'subjects', subject)),
  );
}

/** The same, for the subject's own lot alone: its siblings have pictures and reviews of their own. */
export async function ownBatchFolderOf(lot: Lot): Promise<string | null> {
  return basename(lot.path) === subjectOf(lot) ? batchFolderOf(lot) : null;
}

/** The path of a record such as design.json, which a sibling may keep for the lot. */
export async function findRecord(lot: Lot, name: string): Promise<string | null> {
  const own = await reach(lot, lot.path, name);
  const subject = subjectOf(lot);
  if (own || !subject) return own;
  const folders = [
    await batchFolderOf(lot),
    join(checkoutOf(lot), 'shots', subject),
    join(lot.path, 'integrated'),
  ];
  return reachFirst(
    lot,
    folders.flatMap((folder) => (folder ? join(folder, name) : [])),
  );
}

/** The folders that a reference may start from, the likeliest first. */
export async function referenceBases(lot: Lot): Promise<string[]> {
  const inBatch = await ownBatchFolderOf(lot);
  return [...new Set([lot.path, checkoutOf(lot), ...(inBatch ? [join(inBatch, '../..')] : [])])];
}
