// Removing a take, and putting it back.

import type { BinItem } from '../../common/bin.ts';
import { isSameFolderName } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  alignLot,
  annotationsFile,
  findKnownTake,
  findTake,
  type Lot,
  lockLot,
  noteFilesOf,
  type Removed,
  readAlignment,
  readRemoved,
  readTake,
  removedAsLot,
  requireTake,
  slideOf,
  TAKES,
  takeNames,
} from '../lots/index.ts';
import { ticksFile } from '../results/index.ts';
import { unlessRefused } from '../system/index.ts';
import { binItemOf, putBack, setAside } from './aside.ts';
import { isCited, refuseDuringRound } from './cited.ts';

/** A take that nothing cites goes to the bin with its notes and marks, and its name is free again. */
export async function removeTake(lot: Lot, given: string): Promise<BinItem> {
  const removed = await lockLot(lot, async (lot) => {
    const earlier = (await readRemoved(lot)).findLast(
      ({ what, name }) => what === 'take' && isSameFolderName(name, given),
    );
    if (earlier && (earlier.paths.length === 0 || !(await findKnownTake(lot, given)))) return earlier;
    const { name } = await requireTake(lot, given);
    await refuseDuringRound(lot, name);
    const take = { what: 'take', name, sha256: (await findTake(lot, name))?.sha256 } as const;
    if (!lot.canEdit || (await isParent(lot, name)) || (await isCited(lot, take)))
      return setAside(lot, { ...take, is_kept: true, paths: [] });
    const folder = (await takeNames(lot)).find((each) => isSameFolderName(each, name));
    const paths = [
      ...(await noteFilesOf(lot, name)),
      annotationsFile(name),
      ticksFile(name),
      `${TAKES}/${folder}`,
    ];
    return setAside(lot, { ...take, is_kept: false, paths, slide: slideOf(await readAlignment(lot), name) });
  });
  if (removed.slide && slideOf(await readAlignment(lot), removed.name))
    await alignLot(lot, { slides: [{ take: removed.name, frames: 0 }] });
  return binItemOf(lot.path, removed);
}

export async function restoreTake(lot: Lot, removed: Removed): Promise<void> {
  const { name, slide, folder } = removed;
  await lockLot(lot, async (lot) => {
    const binned = (await findTake(await removedAsLot(lot, folder), name))?.record;
    if (binned && (await findKnownTake(lot, name)))
      throw new Refusal(`The lot has another take named "${name}" now. Remove that one first.`);
    if (binned?.parent && !(await findKnownTake(lot, binned.parent)))
      throw new Refusal(
        `"${name}" was made from "${binned.parent}", which is in the bin too. Put that back first.`,
      );
    await putBack(lot, removed);
  });
  if (slide) await alignLot(lot, { slides: [{ take: name, frames: slide }] });
}

async function isParent(lot: Lot, name: string): Promise<boolean> {
  const takes = await Promise.all((await takeNames(lot)).map((each) => unlessRefused(readTake(lot, each))));
  return takes.some((take) => take?.record.parent === name);
}
