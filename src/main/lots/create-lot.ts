// Making a lot, or giving one what it lacks.

import { readdir, rmdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { Item } from '../../common/formats/item.ts';
import { isSameFolderName } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { initLedger } from '../ledger/index.ts';
import {
  createFolderWhole,
  formatJson,
  namesInFolder,
  oneAtATime,
  refuseWriteInBag,
  replaceFile,
  unlessMissing,
} from '../system/index.ts';
import { acceptApprovals } from './approvals/memory.ts';
import { offerCategory, openDesign, readDesign, storeDesign, typedCategory } from './design.ts';
import { keepBytesInGit } from './files.ts';
import { acceptLedger } from './history.ts';
import { asLot, ITEM_FILE, type Lot, ledgerFile, lotAt, openLot } from './lot.ts';
import { readSourceRecord } from './public/source-record.ts';
import { isRemovedLot } from './removed.ts';
import { readFollowed } from './source/followed.ts';
import { type FootageRequest, openFootageRequest } from './source/request.ts';
import { readSource } from './source/source.ts';

export interface NewLot extends FootageRequest {
  /** The path of the doodle. */
  design?: string;
  title?: string;
  category?: string;
  synthetic?: boolean;
  /** Refuses a lot that is already there, where it would otherwise be added to. */
  mustBeNew?: boolean;
}

interface CreatedLot {
  lot: Lot;
  /** False when the lot was already there. */
  created: boolean;
  /** What has changed in a lot that was already there. */
  changed: string[];
  warnings: string[];
}

/** Makes a lot, whole or not at all. A lot that is already there gains whatever it lacks. */
export async function createLot(folder: string, request: NewLot, work: Work = {}): Promise<CreatedLot> {
  const path = resolve(folder);
  refuseWriteInBag(join(path, ITEM_FILE));
  const design = request.design === undefined ? null : await openDesign(request.design);
  const { warnings, store } = await openFootageRequest(path, request, work);
  const furnish = async (lot: Lot): Promise<void> => {
    await store(lot);
    if (design) await storeDesign(lot, design);
  };

  return oneAtATime(dirname(path), async () => {
    const existing = await lotAt(path);
    await refuseNamesake(path, existing !== null);
    if (existing) {
      if (isRemovedLot(path))
        throw new Refusal(
          `"${basename(path)}" was removed, but keeps its name for the record. Put it back from the bin, or use another name.`,
        );
      if (request.mustBeNew) {
        throw new Refusal(
          `There is already a lot named "${basename(path)}" in ${dirname(path)}. Give the new one another name.`,
        );
      }
      const before = await partsOf(existing);
      await furnish(existing);
      const doubts = await offerCategory(existing, request.category);
      const { title } = existing.item;
      if ((request.title?.trim() || title) !== title)
        doubts.push(`The lot's title stays "${title}". To change it, rename the lot.`);
      const lot = await openLot(path);
      const after = await partsOf(lot);
      const changed = Object.keys(after).filter((part) => after[part] !== before[part]);
      return { lot, created: false, changed, warnings: [...warnings, ...doubts] };
    }
    const item = await describeLot(path, request);
    await makeRoom(path);
    await createFolderWhole(path, async (draft) => {
      const lot = asLot(draft, item);
      await replaceFile(join(draft, ITEM_FILE), formatJson(item));
      await keepBytesInGit(lot, '.');
      await initLedger(join(draft, ledgerFile(lot)));
      await furnish(lot);
    });
    const lot = await openLot(path);
    // The studio may remember the history of a deleted lot that stood here.
    await acceptLedger(lot);
    await acceptApprovals(lot);
    return { lot, created: true, changed: [], warnings };
  });
}

/** Two names that differ only in case are one folder on most disks, so such lots could not travel together. */
async function refuseNamesake(path: string, isThere: boolean): Promise<void> {
  const name = basename(path).normalize();
  const alike = (await namesInFolder(dirname(path))).filter((other) => isSameFolderName(other, name));
  const isItself = (other: string): boolean =>
    isThere ? other.normalize() === name : other === basename(path);
  if (alike.length === 0 || alike.some(isItself)) return;
  throw new Refusal(
    `${dirname(path)} already has "${alike[0]}", and most disks cannot tell "${name}" from that. Give the lot another name.`,
  );
}

async function partsOf(lot: Lot): Promise<Record<string, unknown>> {
  const [source, record] = [await readSource(lot), await readSourceRecord(lot)];
  return {
    footage: source?.sha256,
    masks: (await readFollowed(lot))?.sha256 ?? source?.masks?.folder,
    reference: record?.reference_assumed ? undefined : record?.reference,
    doodle: (await readDesign(lot))?.sha256,
    category: lot.item.category,
  };
}

async function makeRoom(path: string): Promise<void> {
  const names = await unlessMissing(readdir(path));
  if (names?.length)
    throw new Refusal(`${path} has other files in it. Give a new or an empty folder for the lot.`);
  if (names && path === process.cwd()) {
    throw new Refusal(
      `${path} is the current folder. Name a folder inside it, or make the lot from outside.`,
    );
  }
  if (names) await rmdir(path);
}

async function describeLot(path: string, { title, category, synthetic }: NewLot): Promise<Item> {
  return {
    format_version: 1,
    lot: await nextLotNumber(dirname(path)),
    id: basename(path),
    kind: 'shot',
    title: title?.trim() || basename(path),
    category: typedCategory(category),
    lane: 'motion',
    status: 'in progress',
    added: new Date().toISOString().slice(0, 10),
    blurb: '',
    links: [],
    ...(synthetic && { synthetic }),
  };
}

async function nextLotNumber(folder: string): Promise<string> {
  let highest = 0;
  for (const name of await namesInFolder(folder)) {
    // A neighbour that cannot be read is no reason to refuse this lot.
    const neighbour = await lotAt(join(folder, name)).catch(() => null);
    highest = Math.max(highest, Number(/^SM-(\d+)$/.exec(neighbour?.item.lot ?? '')?.[1] ?? 0));
  }
  return `SM-${String(highest + 1).padStart(4, '0')}`;
}
