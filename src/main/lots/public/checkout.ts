// A public lot's files may lie anywhere in its checkout. This is the one way to those, and leads nowhere else.

import { basename, dirname, join, relative, sep } from 'node:path';
import { inNaturalOrder } from '../../../common/words.ts';
import { isInside, namesInFolder, PAYLOAD, portablePath, readJson, realPathOf } from '../../system/index.ts';
import { readOnce } from '../files.ts';
import { isLoneRecord, type Lot } from '../lot.ts';

const SIBLING_SUFFIX = /-(gwp|sam|redraw)$/;

/** Whether another tool made it. Only this folder asks: elsewhere such a lot merely has more, or less, in it. */
export function isPublic({ item }: Lot): boolean {
  return item.format_version === undefined;
}

/** The folder that holds shots/, batches/ and data/. Any other lot is its own checkout. */
export function checkoutOf(lot: Lot): string {
  if (isLoneRecord(lot.path)) return join(lot.path, '../../..');
  const isListed = isPublic(lot) && ['shots', 'batches'].includes(basename(dirname(lot.path)));
  return isListed ? join(lot.path, '../..') : lot.path;
}

/** The path, if something is there that is not hidden, and is in both the checkout, or the bag, and the open folder. */
export async function reach(lot: Lot, ...parts: string[]): Promise<string | null> {
  const path = join(...parts);
  if (path.includes('\0')) return null;
  lot.consulted?.add(path);
  const real = realPathOf(path);
  const bounds = lot.bag ? join(lot.bag, PAYLOAD) : checkoutOf(lot);
  return real && isInSight(lot, bounds, real) ? path : null;
}

/** Whether a real path is in both `bounds` and the open folder, and is not hidden. */
export function isInSight(lot: Lot, bounds: string, real: string): boolean {
  if (!isInside(bounds, real) || !isInside(lot.within ?? bounds, real)) return false;
  return relative(bounds, real)
    .split(sep)
    .every((name) => !name.startsWith('.'));
}

export async function reachFirst(lot: Lot, paths: string[]): Promise<string | null> {
  for (const path of paths) if (await reach(lot, path)) return path;
  return null;
}

/** The paths in a folder whose names match, with v2 before v10. */
export async function reachAll(lot: Lot, folder: string, pattern: RegExp = /^[^.]/): Promise<string[]> {
  const names = (await reach(lot, folder))
    ? await readOnce(lot, `${folder}/`, () => namesInFolder(folder))
    : [];
  const matching = names.filter((name) => pattern.test(name)).sort(inNaturalOrder);
  const paths = await Promise.all(matching.map((name) => reach(lot, folder, name)));
  return paths.filter((path) => path !== null);
}

/** A JSON file of no fixed shape, or undefined where there is none. */
export async function reachJson(lot: Lot, ...parts: string[]): Promise<unknown> {
  const path = await reach(lot, ...parts);
  return path ? readOnce(lot, path, () => readJson(path, (value) => value)) : undefined;
}

/** How the studio names a file: from the lot, with forward slashes. */
export function nameIn(lot: Lot, path: string): string {
  return portablePath(lot.path, path);
}

/** One subject is spread over sibling lots, and perhaps a folder in a batch. This is the name that they share. */
export function subjectOfLot(lot: Lot): string | null {
  const { kind = 'shot', category } = lot.item;
  if (!isPublic(lot) || !['shot', 'subject'].includes(kind)) return null;
  return (category?.trim() || basename(lot.path).replace(SIBLING_SUFFIX, ''))
    .toLowerCase()
    .replaceAll(' ', '-');
}

/** The subject's folder in a batch, where the first wave keeps its pictures. */
export async function batchFolderOf(lot: Lot): Promise<string | null> {
  const subject = subjectOfLot(lot);
  if (!subject) return null;
  const batches = await reachAll(lot, join(checkoutOf(lot), 'batches'));
  return reachFirst(
    lot,
    batches.map((batch) => join(batch, 'subjects', subject)),
  );
}

/** The same, for the subject's own lot alone: its siblings have pictures and reviews of their own. */
export async function ownBatchFolderOf(lot: Lot): Promise<string | null> {
  return basename(lot.path) === subjectOfLot(lot) ? batchFolderOf(lot) : null;
}

/** The path of a record such as design.json, which a sibling may keep for the lot. */
export async function findRecord(lot: Lot, name: string): Promise<string | null> {
  const own = await reach(lot, lot.path, name);
  const subject = subjectOfLot(lot);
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
export function referenceBases(lot: Lot): Promise<string[]> {
  return readOnce(lot, 'reference bases', async () => {
    const inBatch = await ownBatchFolderOf(lot);
    return [...new Set([lot.path, checkoutOf(lot), ...(inBatch ? [join(inBatch, '../..')] : [])])];
  });
}
