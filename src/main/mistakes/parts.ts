// Replacing a lot's footage, masks or doodle. The new one is read first, and the old one is set aside, never overwritten.

import { isDeepStrictEqual } from 'node:util';
import type { BinItem } from '../../common/bin.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import {
  ADDED_FOLDER,
  addMasks,
  alignLot,
  contentIdentity,
  DESIGN_FILE,
  describeClip,
  FOLLOWED_FILE,
  type FootageRequest,
  findMasks,
  type Lot,
  lockLot,
  openDesign,
  openFootageRequest,
  RECORD_FILE,
  type Removed,
  readAlignment,
  readDesign,
  readSource,
  readSourceRecord,
  recordedCategory,
  requireEditable,
  storeDesign,
} from '../lots/index.ts';
import { oneAtATime, sha256 } from '../system/index.ts';
import { binItemOf, putBack, setAside } from './aside.ts';
import { isCited, refuseDuringRound } from './cited.ts';

export interface Replacements extends FootageRequest {
  /** The path of the doodle. */
  design?: string;
}

type Part = 'footage' | 'masks' | 'doodle';

/** Masks belong to their footage, and go with it. */
export async function replaceParts(
  lot: Lot,
  request: Replacements,
  work: Work = {},
): Promise<{ removed: BinItem[]; warnings: string[] }> {
  if ([request.source, request.masks, request.design].every((path) => path === undefined))
    throw new Refusal('Give the footage, the masks or the doodle that the lot should have instead.');
  requireEditable(lot);
  const design = request.design === undefined ? null : await openDesign(request.design);
  const { footage, masks, warnings, store } = await openFootageRequest(lot.path, request, work);
  return changingParts(lot, async () => {
    const source = await readSource(lot);
    const isNewFootage = footage && !isDeepStrictEqual(describeClip(footage), source?.record.footage);
    const isNewMasks = masks && contentIdentity(describeClip(masks)) !== (await findMasks(lot))?.digest;
    const removed: (Removed | null)[] = [];
    if (isNewFootage) removed.push(await swap(lot, 'footage', () => store(lot)));
    else if (isNewMasks && source && (await findMasks(lot)))
      removed.push(await swap(lot, 'masks', () => addMasks(lot, source, masks, work)));
    else await store(lot);
    if (design && sha256(design) !== (await readDesign(lot))?.sha256)
      removed.push(await swap(lot, 'doodle', () => storeDesign(lot, design)));
    return { removed: removed.flatMap((each) => (each ? binItemOf(lot.path, each) : [])), warnings };
  });
}

/** What had taken its place is set aside in turn. */
export function restorePart(lot: Lot, part: Part, removed: Removed): Promise<Removed | null> {
  return changingParts(lot, async () => {
    if (part === 'masks' && (await readSource(lot))?.sha256 !== removed.sha256)
      throw new Refusal('These masks belong to footage that has been replaced. Put that footage back first.');
    return swap(lot, part, () => bringBack(lot, removed));
  });
}

/** Storing a part takes the lot's own lock, so these changes wait for each other under another. */
function changingParts<T>(lot: Lot, change: () => Promise<T>): Promise<T> {
  return oneAtATime(`parts of ${lot.path}`, change);
}

/** If the new one cannot be stored, as on a full disk, the old one comes back. */
async function swap(lot: Lot, part: Part, store: () => Promise<unknown>): Promise<Removed | null> {
  await refuseDuringRound(lot);
  const old = await lockLot(lot, (lot) => setPartAside(lot, part));
  try {
    if (old?.framing) await alignLot(lot, { source: {} });
    await store();
  } catch (error) {
    if (old) await bringBack(lot, old).catch(() => {});
    throw error;
  }
  return old;
}

async function bringBack(lot: Lot, removed: Removed): Promise<void> {
  await lockLot(lot, (lot) => putBack(lot, removed));
  if (removed.framing) await alignLot(lot, { source: removed.framing });
}

async function setPartAside(lot: Lot, what: Part): Promise<Removed | null> {
  const file = await (what === 'doodle' ? readDesign(lot) : readSource(lot));
  if (!file) return null;
  const name = (what === 'doodle' ? await recordedCategory(lot) : (await readSourceRecord(lot))?.title) ?? '';
  const thing = { what, name, sha256: file.sha256 };
  const removal = { ...thing, is_kept: await isCited(lot, thing) };
  if (what === 'doodle') return setAside(lot, { ...removal, paths: [DESIGN_FILE] });
  // Masks that came with the footage are part of its record, and stay. Those that are added take their place.
  if (what === 'masks') return setAside(lot, { ...removal, paths: [FOLLOWED_FILE, ADDED_FOLDER] });
  const { source } = await readAlignment(lot);
  const framing = Object.keys(source).length > 0 ? source : undefined;
  return setAside(lot, { ...removal, framing, paths: [RECORD_FILE, 'source'] });
}
