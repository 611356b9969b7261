// The files beyond a lot's folder that it cites or is read with.
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Work } from '../../../common/work.ts';
import { isFileRef, pathOf, refsOf } from '../../catalog/evidence.ts';
import { batchEntries } from '../../catalog/history-view.ts';
import { viewLot } from '../../catalog/lot-view.ts';
import { Reading } from '../../catalog/reading.ts';
import { readHistory } from '../../lots/history.ts';
import { isOurs, type Lot } from '../../lots/lot.ts';
import { checkoutOf, isInSight, reachJson } from '../../lots/public/checkout.ts';
import { asText, field, listAt } from '../../lots/public/fields.ts';
import { ownBatchFolderOf, referenceBases } from '../../lots/public/subject.ts';
import { isInside, realPathOf } from '../../system/contain.ts';
import { listTree } from '../files/tree.ts';

export interface Cited {
  /** Paths of files. */
  outside: string[];
  /** As they are cited. */
  notFound: string[];
}

/** How far a citation is followed. A lot comes from other people, and must not have just any file sent on with it. */
export function surroundingsOf(lot: Lot): string {
  const checkout = checkoutOf(lot);
  return checkout === lot.path ? dirname(lot.path) : checkout;
}

export async function findCited(lot: Lot, work: Work): Promise<Cited> {
  const bounds = surroundingsOf(lot);
  const isThere = (path: string): boolean => {
    const real = isInside(bounds, path) && !path.includes('\0') && realPathOf(path);
    return Boolean(real && (isInside(lot.path, real) || isInSight(lot, bounds, real)));
  };
  const consulted = new Set<string>();
  const reading = await Reading.start(lot.path, { within: lot.within, consulted });
  await viewLot(reading);
  const bases = await referenceBases(lot);
  const places = new Map(
    (await refsIn(reading)).map((ref) => [ref, bases.map((base) => join(base, ref)).find(isThere)]),
  );
  const inBatch = await ownBatchFolderOf(lot);
  const wanted = [
    ...[...consulted].filter((path) => isThere(path) && statSync(path).isFile()),
    ...(inBatch ? [inBatch, join(inBatch, '../../data/curation.json')].filter(isThere) : []),
    ...places.values().filter((path) => path !== undefined),
  ];
  const outside = new Set<string>();
  // A link to the whole checkout, or to the folder of all the shots, does not cite each file in it.
  for (const path of new Set(wanted))
    if (!isInside(lot.path, path) && !isInside(path, lot.path))
      for (const file of await filesAt(path, work)) outside.add(file);
  return { outside: [...outside], notFound: [...places].flatMap(([ref, path]) => (path ? [] : ref)).sort() };
}

async function refsIn(reading: Reading): Promise<string[]> {
  const { lot } = reading;
  const entries = [
    ...((await reading.attempt(batchEntries(lot))) ?? []),
    ...((await reading.attempt(readHistory(lot)))?.entries ?? []),
  ];
  const rows = isOurs(lot) ? [] : await reading.attempt(reachJson(lot, lot.path, 'tests.json'));
  const refs = [
    ...entries.flatMap(refsOf).map(([, ref]) => ref),
    ...entries.flatMap(({ input }) => input.measured_tests.flatMap((test) => listAt(test, 'evidence_refs'))),
    ...['cover', 'cover_alt', 'tests'].map((name) => field(lot.item, name)),
    ...listAt(lot.item, 'links').map((link) => field(link, 'href')),
    ...(Array.isArray(rows) ? rows : []).flatMap((row) => field(row, 'evidence')),
  ];
  return refs
    .flatMap((ref) => asText(ref) ?? [])
    .filter(isFileRef)
    .map(pathOf)
    .filter(Boolean);
}

async function filesAt(path: string, { signal }: Work): Promise<string[]> {
  const stats = statSync(path);
  if (!stats.isDirectory()) return stats.isFile() ? [path] : [];
  const isWanted = (name: string): boolean => !name.startsWith('.');
  const { files } = await listTree(realPathOf(path) as string, { signal, isWanted });
  return files.map(({ name }) => join(path, name));
}
