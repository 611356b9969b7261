// What a lot's character is.

import { categoryKey } from '../../../common/measure/doodles.ts';
import { replaceFile } from '../../system/durable.ts';
import { formatJson, readJson } from '../../system/json.ts';
import { ITEM_FILE, isOurs, type Lot, lotFile, requireOurs } from '../lot.ts';
import { oneAtATime } from '../turns.ts';
import { findDesign } from './design.ts';
import { wordOf } from './record.ts';

/** The category as far as the lot's own records tell, which is cheap to know. */
export async function recordedCategory(lot: Lot): Promise<string | null> {
  return lot.item.category?.trim() || wordOf(await findDesign(lot)) || null;
}

export function typedCategory(text: string | undefined): string | null {
  return text?.trim().toLowerCase() || null;
}

/** Blank text takes the category away. */
export function setCategory(lot: Lot, text: string | undefined): Promise<void> {
  return oneAtATime(lot.path, async () => {
    requireOurs(lot);
    const path = await lotFile(lot, ITEM_FILE);
    // As it was saved: `lot.item` has lost its empty fields.
    const saved = await readJson(path, (value) => value as object);
    await replaceFile(path, formatJson({ ...saved, category: typedCategory(text) }));
  });
}

/** Gives a category to a lot that lacks one. Resolves to warnings. */
export async function offerCategory(lot: Lot, text: string | undefined): Promise<string[]> {
  const [own, offered] = [lot.item.category?.trim(), typedCategory(text)];
  if (!offered || categoryKey(offered) === categoryKey(own ?? '')) return [];
  if (own || !isOurs(lot))
    return [`The lot's category ${own ? `stays "${own}"` : 'is not set'}. To change it, edit ${ITEM_FILE}.`];
  await setCategory(lot, offered);
  return [];
}
