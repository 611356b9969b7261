// What goes into a bag. Everything keeps its place among the rest, so that citations lead where they did.

import { realpathSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { BaggedLot } from '../../../common/formats/bag-contents.ts';
import { IMPROVEMENTS, isFolderRecord, SOUNDTRACK_FILE } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { eachReported } from '../../../common/work.ts';
import { findLots, type Inspection, inspectLot, viewLot } from '../../catalog/index.ts';
import {
  asLot,
  batchEntries,
  checkoutOf,
  citedPath,
  field,
  fieldText,
  filesInBatch,
  isFileRef,
  isInSight,
  isLoneRecord,
  type Lot,
  listAt,
  readHistory,
  readSoundtrack,
  referenceBases,
  refsOf,
  reportedEvidence,
} from '../../lots/index.ts';
import { DRAFT_PREFIX, isInside, portablePath, realPathOf } from '../../system/index.ts';
import { byKey, inPayload, safeName } from '../bag/names.ts';
import { listTree, MAX_FILES, type Tree } from '../files/tree.ts';

/** Names start from `root`, which the bag's payload stands for. */
export interface BagPlan extends Tree {
  root: string;
  lots: Omit<BaggedLot, 'faults'>[];
  carried: string[];
}

interface CitedFiles {
  /** Paths of files. */
  outside: string[];
  /** As they are cited. */
  notFound: string[];
}

/** `from` has the folders that the lots were found in. */
export async function planBag(lots: Lot[], from: string[], work: Work): Promise<BagPlan> {
  const records = await folderRecords(lots, from, work);
  const root = [...lots.map(surroundingsOf), ...records.map(dirname)].reduce(commonFolder);
  const sizes = new Map<string, number>();
  const outside = new Set(records.map((file) => portablePath(root, file)));
  const plan: Omit<BagPlan, 'files' | 'carried'> = { root, lots: [], emptyFolders: [], links: [] };
  for (const lot of eachReported(lots, 'Listing the lots', work)) {
    const path = portablePath(root, lot.path);
    if (isLoneRecord(lot.path)) sizes.set(path, statSync(lot.path).size);
    else {
      const isWanted = (name: string): boolean => !name.startsWith(DRAFT_PREFIX);
      const tree = await listTree(lot.path, { signal: work.signal, isWanted });
      for (const { name, size } of tree.files) sizes.set(`${path}/${name}`, size);
      for (const name of tree.emptyFolders) plan.emptyFolders.push(`${path}/${name}`);
      for (const name of tree.links) plan.links.push(`${path}/${name}`);
    }
    const cited = await findCited(lot, work);
    for (const file of cited.outside) outside.add(portablePath(root, file));
    plan.lots.push({ path, title: lot.item.title, not_found: cited.notFound });
  }
  const carried = [...outside].filter((name) => !sizes.has(name)).sort();
  for (const name of carried) sizes.set(name, statSync(join(root, name)).size);
  if (sizes.size > MAX_FILES)
    throw new Refusal(`An archive may hold ${counted(MAX_FILES, 'file')}. Archive fewer lots at a time.`);
  const files = [...sizes].map(([name, size]) => ({ name, size }));
  for (const { name } of byKey(files, root).values()) safeName(inPayload(name), root);
  return { ...plan, files, carried };
}

/** The film, its sound, and the screenings and improvements of each folder whose lots are all being archived. */
async function folderRecords(lots: Lot[], from: string[], { signal }: Work): Promise<string[]> {
  const paths = new Set(lots.map(({ path }) => path));
  const given = from.map((each) => realpathSync(each));
  const above = (path: string): string[] => {
    const parent = dirname(path);
    return parent !== path && given.some((each) => isInside(each, parent)) ? [parent, ...above(parent)] : [];
  };
  const isWanted = (name: string): boolean => !name.startsWith('.');
  const records: string[] = [];
  for (const folder of new Set([...paths].flatMap(above))) {
    if (!(await findLots(folder)).every((lot) => paths.has(lot))) continue;
    const track = await readSoundtrack(asLot(folder, { title: '' }));
    if (track) records.push(join(folder, SOUNDTRACK_FILE), track.path);
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isFile() && isFolderRecord(entry.name) && isWanted(entry.name)) records.push(path);
      if (entry.isDirectory() && entry.name === IMPROVEMENTS)
        for (const { name } of (await listTree(path, { signal, isWanted })).files)
          records.push(join(path, name));
    }
  }
  return records;
}

function commonFolder(a: string, b: string): string {
  if (isInside(a, b)) return a;
  if (dirname(a) !== a) return commonFolder(dirname(a), b);
  throw new Refusal(`${b} is on another drive than ${a}. Archive each drive's lots apart.`);
}

/** How far a citation is followed. A lot comes from other people, and must not have just any file sent on with it. */
function surroundingsOf(lot: Lot): string {
  const checkout = checkoutOf(lot);
  return checkout === lot.path ? dirname(lot.path) : checkout;
}

async function findCited(lot: Lot, work: Work): Promise<CitedFiles> {
  const bounds = surroundingsOf(lot);
  const isThere = (path: string): boolean => {
    const real = isInside(bounds, path) && !path.includes('\0') && realPathOf(path);
    return Boolean(real && (isInside(lot.path, real) || isInSight(lot, bounds, real)));
  };
  const consulted = new Set<string>();
  const inspection = await inspectLot(lot.path, { within: lot.within, consulted });
  await viewLot(inspection);
  const bases = await referenceBases(lot);
  const places = new Map(
    (await refsIn(inspection)).map((ref) => [ref, bases.map((base) => join(base, ref)).find(isThere)]),
  );

  const wanted = [
    ...[...consulted].filter((path) => isThere(path) && statSync(path).isFile()),
    ...(await filesInBatch(lot)).filter(isThere),
    ...places.values().filter((path) => path !== undefined),
  ];
  const outside = new Set<string>();
  // A link to the whole checkout, or to the folder of all the shots, does not cite each file in it.
  for (const path of new Set(wanted))
    if (!isInside(lot.path, path) && !isInside(path, lot.path))
      for (const file of await filesAt(path, work)) outside.add(file);
  return { outside: [...outside], notFound: [...places].flatMap(([ref, path]) => (path ? [] : ref)).sort() };
}

async function refsIn(inspection: Inspection): Promise<string[]> {
  const { lot } = inspection;
  const entries = [
    ...((await inspection.attempt(batchEntries(lot))) ?? []),
    ...((await inspection.attempt(readHistory(lot)))?.entries ?? []),
  ];

  const refs = [
    ...entries.flatMap(refsOf).map(([, ref]) => ref),
    ...entries.flatMap(({ input }) => input.measured_tests.flatMap((test) => listAt(test, 'evidence_refs'))),
    ...['cover', 'cover_alt', 'tests'].map((name) => field(lot.item, name)),
    ...listAt(lot.item, 'links').map((link) => field(link, 'href')),
    ...((await inspection.attempt(reportedEvidence(lot))) ?? []),
  ];
  return refs
    .flatMap((ref) => fieldText(ref) ?? [])
    .filter(isFileRef)
    .map(citedPath)
    .filter(Boolean);
}

async function filesAt(path: string, { signal }: Work): Promise<string[]> {
  const stats = statSync(path);
  if (!stats.isDirectory()) return stats.isFile() ? [path] : [];
  const isWanted = (name: string): boolean => !name.startsWith('.');
  const { files } = await listTree(realPathOf(path) as string, { signal, isWanted });
  return files.map(({ name }) => join(path, name));
}
