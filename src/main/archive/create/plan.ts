// What goes into a bag. Everything keeps its place among the rest, so that citations lead where they did.

import { realpathSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { BaggedLot } from '../../../common/formats/bag-contents.ts';
import { IMPROVEMENTS, SCREENING_SUFFIX } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { findLots } from '../../catalog/find-lots.ts';
import { isLoneRecord, type Lot } from '../../lots/lot.ts';
import { isInside } from '../../system/contain.ts';
import { DRAFT_PREFIX } from '../../system/drafts.ts';
import { portablePath } from '../../system/folders.ts';
import { byKey, inPayload, safeName } from '../bag/names.ts';
import { listTree, MAX_FILES, type Tree } from '../files/tree.ts';
import { findCited, surroundingsOf } from './cited.ts';

/** Names start from `root`, which the bag's payload stands for. */
export interface Plan extends Tree {
  root: string;
  lots: Omit<BaggedLot, 'faults'>[];
  carried: string[];
}

/** `from` has the folders that the lots were found in. */
export async function planBag(lots: Lot[], from: string[], work: Work): Promise<Plan> {
  const records = await folderRecords(lots, from, work);
  const root = [...lots.map(surroundingsOf), ...records.map(dirname)].reduce(commonFolder);
  const sizes = new Map<string, number>();
  const outside = new Set(records.map((file) => portablePath(root, file)));
  const plan: Omit<Plan, 'files' | 'carried'> = { root, lots: [], emptyFolders: [], links: [] };
  for (const [done, lot] of lots.entries()) {
    work.report?.({ label: 'Listing the lots', done, total: lots.length });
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

/** The screenings and improvements of each folder whose lots are all being archived. */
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
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isFile() && entry.name.endsWith(SCREENING_SUFFIX) && isWanted(entry.name)) records.push(path);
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
