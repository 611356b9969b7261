// A lot's character: the doodle that it comes from, and its category.

import type { Design } from '../../common/formats/design.ts';
import { categoryKey } from '../../common/measure/index.ts';
import { formatOfName } from '../../common/media-formats.ts';
import { Refusal } from '../../common/refusal.ts';
import { checkDesign, wordOf } from '../doodles/index.ts';
import { parseJson, readJson, readSmallFile, sha256 } from '../system/index.ts';
import { addFile, type Hashed, readOnce, readRecord } from './files.ts';
import { changeItem } from './item.ts';
import type { Lot } from './lot.ts';
import { findRecord } from './public/checkout.ts';

export const DESIGN_FILE = 'design.json';

export function readDesign(lot: Lot): Promise<Hashed<Design> | null> {
  return readRecord(lot, DESIGN_FILE, checkDesign);
}

/** The lot's doodle, which a sibling of a public lot may keep for it. */
export async function findDesign(lot: Lot): Promise<Design | null> {
  const path = await findRecord(lot, DESIGN_FILE);
  return path ? readOnce(lot, `doodle ${path}`, () => readJson(path, checkDesign)) : null;
}

export async function findDoodle(lot: Lot): Promise<Design['drawing'] | null> {
  return (await findDesign(lot))?.drawing ?? null;
}

/** The bytes of a user's file, once it is known to hold a doodle. */
export async function openDesign(path: string): Promise<Buffer> {
  const bytes = await readSmallFile(path);
  if (formatOfName(path) || /\.(svg|pdf|heic|avif)$/i.test(path))
    throw new Refusal(
      `${path} is not a doodle file. A doodle file is no picture: it lists the pen strokes of one drawing, as the Quick, Draw! game saves them. If you have none, leave the doodle out.`,
    );
  parseJson(bytes, path, checkDesign);
  return bytes;
}

export async function storeDesign(lot: Lot, bytes: Buffer): Promise<void> {
  await addFile(lot, DESIGN_FILE, bytes);
  if ((await readDesign(lot))?.sha256 !== sha256(bytes)) {
    throw new Refusal(`${lot.path} already has another doodle. To change it, replace it under About.`, {
      inTerminal: 'Or use "sweatbox lot replace".',
    });
  }
}

/** The category as far as the lot's own records tell, which is cheap to know. */
export async function recordedCategory(lot: Lot): Promise<string | null> {
  return lot.item.category?.trim() || wordOf(await findDesign(lot)) || null;
}

export function typedCategory(text: string | undefined): string | null {
  return text?.trim().toLowerCase() || null;
}

/** Blank text takes the category away. */
export function setCategory(lot: Lot, text: string | undefined): Promise<void> {
  return changeItem(lot, { category: typedCategory(text) });
}

/** Gives a category to a lot that lacks one. Resolves to warnings. */
export async function offerCategory(lot: Lot, text: string | undefined): Promise<string[]> {
  const [own, offered] = [lot.item.category?.trim(), typedCategory(text)];
  if (!offered || categoryKey(offered) === categoryKey(own ?? '')) return [];
  if (own || !lot.canEdit)
    return [
      `The lot's category ${own ? `stays "${own}"` : 'is not set'}. ${lot.canEdit ? 'Change it under About.' : 'Another tool made the lot.'}`,
    ];
  await setCategory(lot, offered);
  return [];
}
