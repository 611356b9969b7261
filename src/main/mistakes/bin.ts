// The bin of a folder: all that was removed from its lots, its removed lots and sound, and the studio's own doodles and models.

import { glob, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import type { BinItem } from '../../common/bin.ts';
import { isSameFolderName } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { findAllLots, inspectLot } from '../catalog/index.ts';
import { filmAsLot } from '../film/index.ts';
import {
  isLoneRecord,
  type Lot,
  lockLot,
  lotFile,
  type Removed,
  readRemoved,
  withoutSnapshot,
} from '../lots/index.ts';
import { realPathOf } from '../system/index.ts';
import { binItemOf, destroy } from './aside.ts';
import { isCited } from './cited.ts';
import { forgetDone, noteDone, resultOfDone } from './done.ts';
import { homeAsLot, restoreToHome } from './doodles.ts';
import { BINNED_LOTS, formerPath, restoreLot } from './lots.ts';
import { restorePart } from './parts.ts';
import { restoreSoundtrack } from './sound.ts';
import { restoreTake } from './takes.ts';

interface Found {
  item: BinItem;
  holder: Lot;
  removed: Removed;
}

const OF_THE_STUDIO = ['references', 'classifier'];

/** Newest first. */
export async function listBin(folder: string): Promise<BinItem[]> {
  return (await findRemoved(folder)).map(({ item }) => item);
}

/** By its id, or by a name that nothing else in the bin has. `displaced` had taken its place, and is in the bin now. */
export async function restoreFromBin(
  folder: string,
  wanted: string,
): Promise<{ restored: BinItem; displaced: BinItem | null }> {
  const all = await findRemoved(folder);
  const byId = all.filter(({ item }) => item.id === wanted.trim().toLowerCase());
  const [found, twin] =
    byId.length > 0 ? byId : all.filter(({ item }) => isSameFolderName(item.name, wanted));
  const terms = [await realpath(folder), wanted];
  if (!found) {
    const restored = await resultOfDone<BinItem>('restored', terms);
    if (restored) return { restored, displaced: null };
    throw new Refusal(
      `The bin of ${folder} has no "${wanted}". It may have been put back already, or emptied.`,
    );
  }
  if (twin?.item.id === found.item.id)
    throw new Refusal(
      'Copies of one lot both have this in their bins. Open the lot that you mean by itself, and put it back there.',
    );
  if (twin)
    throw new Refusal(`Several things in the bin are named "${wanted}".`, {
      inTerminal: 'Give the id that "sweatbox bin list" shows.',
    });
  const displaced = await restore(found);
  await noteDone('restored', terms, found.item);
  return { restored: found.item, displaced };
}

/**
 * With `ids`, only those are deleted: nobody loses what came into the bin after they looked. What belongs to the
 * studio may have been removed for another folder's sake, so it goes only when it is named.
 */
export async function emptyBin(
  folder: string,
  ids?: string[],
): Promise<{ deleted: BinItem[]; kept: BinItem[] }> {
  // What was put back may have been removed again since.
  await forgetDone('restored');
  const [deleted, kept]: [BinItem[], BinItem[]] = [[], []];
  for (const { item, holder, removed } of await findRemoved(folder)) {
    if (ids ? !ids.includes(item.id) : item.lot === null) continue;
    await lockLot(holder, async (lot) => {
      // Merging two copies of a lot can bring a round or an approval that cites what one of them had removed.
      const isKept = item.is_kept || (item.lot !== null && (!lot.canEdit || (await isCited(lot, removed))));
      if (!isKept) await destroy(removed.what === 'lot' ? lot.path : await lotFile(lot, removed.folder));
      (isKept ? kept : deleted).push(item);
    });
  }
  return { deleted, kept };
}

async function restore({ holder, removed }: Found): Promise<BinItem | null> {
  const { what } = removed;
  if (what === 'references' || what === 'classifier') return restoreToHome(holder, removed);
  if (what === 'soundtrack') return restoreSoundtrack(holder, removed);
  if (what === 'lot' || what === 'take') {
    await (what === 'lot' ? restoreLot : restoreTake)(holder, removed);
    return null;
  }
  const displaced = await restorePart(holder, what, removed);
  return displaced && binItemOf(holder.path, displaced);
}

async function findRemoved(given: string): Promise<Found[]> {
  const folder = await realpath(given);
  const home = await homeAsLot();
  const found = (await readRemoved(home)).map(
    (removed): Found => ({ item: binItemOf(null, removed), holder: home, removed }),
  );
  const film = await filmAsLot(folder);
  for (const removed of film ? await readRemoved(film) : [])
    if (film && removed.what === 'soundtrack')
      found.push({ item: binItemOf(film.path, removed), holder: film, removed });
  for (const path of [...(await findAllLots(folder)), ...(await binnedLots(folder))]) {
    if (isLoneRecord(path)) continue;
    const holder = withoutSnapshot((await inspectLot(path)).lot);
    const all = (await readRemoved(holder)).filter(({ what }) => !OF_THE_STUDIO.includes(what));
    // What was removed from a removed lot comes and goes with it.
    const whole = all.filter(({ what }) => what === 'lot');
    for (const removed of whole.length > 0 ? whole : all)
      found.push({ item: binItemOf(formerPath(holder, removed), removed), holder, removed });
  }
  return found.sort((a, b) => b.item.removed_at.localeCompare(a.item.removed_at));
}

/** As deep as lots are looked for, and through no link. */
async function binnedLots(folder: string): Promise<string[]> {
  const matches = await Array.fromAsync(glob(`{,*/}${BINNED_LOTS}/*`, { cwd: folder }));
  return matches.map((match) => join(folder, match)).filter((path) => realPathOf(path) === path);
}
