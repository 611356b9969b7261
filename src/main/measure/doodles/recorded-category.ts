import { findDesign } from '../../lots/design.ts';
import { wordOf } from '../../lots/design-record.ts';
import type { Lot } from '../../lots/lot.ts';

/** The category as far as the lot's own records tell, which is cheap to know. */
export async function recordedCategory(lot: Lot): Promise<string | null> {
  return lot.item.category?.trim() || wordOf(await findDesign(lot)) || null;
}
