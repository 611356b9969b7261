// Removing a whole lot, putting it back, and renaming it.

import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { BinItem } from '../../common/bin.ts';
import { freeName, isSameFolderName, parseFolderName } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { followRemoval, followRename } from '../film/index.ts';
import {
  changeItem,
  ITEM_FILE,
  isLoneRecord,
  type Lot,
  lockLot,
  lotAt,
  memoriesOf,
  openLot,
  type Removed,
  readRemoved,
  requireEditable,
} from '../lots/index.ts';
import { renameScreenedLot } from '../screening/index.ts';
import {
  moveIntoPlace,
  namesInFolder,
  oneAtATime,
  pathInside,
  realPathOf,
  refuseWriteInBag,
  unlessMissing,
  writeOnce,
} from '../system/index.ts';
import { binItemOf, putBack, setAside } from './aside.ts';
import { isCited, refuseDuringRound } from './cited.ts';
import { noteDone, resultOfDone } from './done.ts';

/** Beside the lots, so that removing one never copies it to another disk. */
export const BINNED_LOTS = '.sweatbox-bin';

/** A lot with a record is hidden where it lies. Any other goes to the bin, and its name is free again. */
export async function removeLot(path: string): Promise<BinItem> {
  const earlier = existsSync(path) ? undefined : await findBinned(resolve(path));
  if (earlier) return earlier;
  const lot = await openLot(path);
  if (isLoneRecord(lot.path))
    throw new Refusal(`${lot.path} is another tool's record, so it is not removed.`);
  await refuseDuringRound(lot);
  return lockLot(lot, async (lot) => {
    const thing = { what: 'lot', name: basename(lot.path) } as const;
    const is_kept = !lot.canEdit || (await isCited(lot, thing));
    const removed = (await removalOf(lot)) ?? (await setAside(lot, { ...thing, is_kept, paths: [] }));
    if (!is_kept && !isBinned(lot)) {
      const bin = await pathInside(dirname(lot.path), BINNED_LOTS);
      await mkdir(bin, { recursive: true });
      await writeOnce(join(bin, '.gitignore'), '*\n', 0o644);
      await moveIntoPlace(lot.path, join(bin, freeName(thing.name, await namesInFolder(bin))));
    }
    await followRemoval(formerPath(lot, removed), true);
    return binItemOf(formerPath(lot, removed), removed);
  });
}

export async function restoreLot(lot: Lot, removed: Removed): Promise<void> {
  const path = formerPath(lot, removed);
  if (path !== lot.path) await moveLot(lot, path, 'Rename that one first.');
  await putBack(await openLot(path), removed);
  await followRemoval(path, false);
}

export function formerPath(lot: Lot, { name }: Removed): string {
  return isBinned(lot) ? join(dirname(dirname(lot.path)), basename(name)) : lot.path;
}

/** The lot at `path` or, if it has been given this name already, where it is now. */
export async function openToRename(path: string, name: string | undefined): Promise<Lot> {
  const folder = realPathOf(dirname(resolve(path)));
  if (name === undefined || !folder || existsSync(path)) return openLot(path);
  const terms = [join(folder, basename(path)), parseFolderName(name)];
  return openLot((await resultOfDone<string>('renamed', terms)) ?? path);
}

/** The film's order, screenings and what the studio remembers of the lot all follow it. */
export async function renameLot(given: Lot, change: { name?: string; title?: string }): Promise<Lot> {
  requireEditable(given);
  refuseWriteInBag(join(given.path, ITEM_FILE));
  const old = basename(given.path);
  const name = change.name === undefined || change.name === old ? old : parseFolderName(change.name);
  // A lot that was never given a title goes by its name.
  const title = change.title?.trim() ?? (given.item.title === old ? name : given.item.title);
  const path = join(dirname(given.path), name);
  if (name !== old) {
    await refuseDuringRound(given);
    const memories = await memoriesOf(given);
    await moveLot(given, path, 'Choose another name.');
    for (const [index, memory] of (await memoriesOf({ ...given, path })).entries()) {
      await rm(memory, { force: true });
      await unlessMissing(moveIntoPlace(memories[index] as string, memory));
    }
    await followRename(given.path, path);
    await renameScreenedLot(given.path, path);
    await noteDone('renamed', [given.path, name], path);
  }
  await changeItem({ ...given, path }, { title: title || name, ...(name !== old && { id: name }) });
  return openLot(path);
}

function moveLot(lot: Lot, path: string, remedy: string): Promise<void> {
  const folder = dirname(path);
  return oneAtATime(folder, async () => {
    const others = (await namesInFolder(folder)).filter((name) => join(folder, name) !== lot.path);
    const namesake = others.find((name) => isSameFolderName(name, basename(path)));
    if (namesake) throw new Refusal(`${folder} already has "${namesake}". ${remedy}`);
    await lockLot(lot, () => moveIntoPlace(lot.path, path));
  });
}

function isBinned({ path }: Lot): boolean {
  return basename(dirname(path)) === BINNED_LOTS;
}

async function removalOf(lot: Lot): Promise<Removed | undefined> {
  return (await readRemoved(lot)).find(({ what }) => what === 'lot');
}

async function findBinned(path: string): Promise<BinItem | undefined> {
  const bin = join(dirname(path), BINNED_LOTS);
  for (const name of await namesInFolder(bin)) {
    const lot = name.startsWith('.') ? null : await lotAt(join(bin, name));
    const removed = lot && (await removalOf(lot));
    if (removed?.name === basename(path)) return binItemOf(formerPath(lot as Lot, removed), removed);
  }
  return undefined;
}
