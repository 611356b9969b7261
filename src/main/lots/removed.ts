// What has been removed from a lot. Each thing has a folder that is laid out like the lot, so it is read the same way.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import removalSchema from '../../../schemas/removal.schema.json' with { type: 'json' };
import type { Removal } from '../../common/formats/removal.ts';
import { isSameFolderName } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { checker, sha256OfFile, unlessMissing, unlessRefused } from '../system/index.ts';
import type { Citation } from './citation.ts';
import { lotFile, namesIn, readOnce, readRecord, withoutSnapshot } from './files.ts';
import type { Lot } from './lot.ts';

export interface Removed extends Removal {
  /** Relative to the lot. */
  folder: string;
}

export const REMOVED = 'removed';
export const REMOVAL_FILE = 'removal.json';
export const REMOVED_LOT = `${REMOVED}/lot`;

/** Takes stay where they are cited. These make way for their replacements. */
const REPLACEABLE = /^(source\/|source\.json$|design\.json$)/;

export const checkRemoval = checker<Removal>(removalSchema);

/** Oldest first. A record that cannot be read hides nothing, and has nothing deleted. */
export async function readRemoved(lot: Lot): Promise<Removed[]> {
  const removed: Removed[] = [];
  for (const folder of await removedFolders(lot)) {
    const stored = await unlessRefused(readRecord(lot, `${folder}/${REMOVAL_FILE}`, checkRemoval));
    if (stored) removed.push({ ...stored.record, folder });
  }
  return removed.sort((a, b) => a.removed_at.localeCompare(b.removed_at));
}

export function isRemovedLot(path: string): boolean {
  return existsSync(join(path, REMOVED_LOT, REMOVAL_FILE));
}

/** Takes that were removed but are still in their place, since something cites them. */
export async function hiddenTakes(lot: Lot): Promise<string[]> {
  return (await readRemoved(lot)).flatMap(({ what, name, paths }) =>
    what === 'take' && paths.length === 0 ? name : [],
  );
}

export async function refuseHiddenTake(lot: Lot, name: string): Promise<void> {
  if (!(await hiddenTakes(lot)).some((hidden) => isSameFolderName(hidden, name))) return;
  throw new Refusal(
    `"${name}" was removed, but keeps its name for the record. Put it back from the bin, or use another.`,
  );
}

/** Where a cited file now lies: among what was removed, if it has been replaced since. */
export async function followCitation(lot: Lot, citation: Citation): Promise<Citation> {
  const folder = await folderHolding(lot, citation);
  return folder ? { ...citation, file: `${folder}/${citation.file}` } : citation;
}

/** The lot, or the part of it that stands for how it was, with the footage or the doodle that is cited. */
export async function lotAsCited(lot: Lot, citation: Citation): Promise<Lot> {
  const folder = await folderHolding(lot, citation);
  return folder ? removedAsLot(lot, folder) : lot;
}

export async function removedAsLot(lot: Lot, folder: string): Promise<Lot> {
  return { ...withoutSnapshot(lot), path: await lotFile(lot, folder) };
}

async function folderHolding(lot: Lot, { file, sha256 }: Citation): Promise<string | null> {
  for (const folder of REPLACEABLE.test(file) ? await removedFolders(lot) : []) {
    const path = await lotFile(lot, `${folder}/${file}`);
    if ((await readOnce(lot, `sha256 ${path}`, () => unlessMissing(sha256OfFile(path)))) === sha256)
      return folder;
  }
  return null;
}

async function removedFolders(lot: Lot): Promise<string[]> {
  const names = (await unlessRefused(namesIn(lot, REMOVED))) ?? [];
  return names.filter((name) => /^(lot|[a-z]+-\d+)$/.test(name)).map((name) => `${REMOVED}/${name}`);
}
