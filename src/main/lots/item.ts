// What people can change of a lot's item.json: its title, its stage and its category.

import type { Item } from '../../common/formats/item.ts';
import { QUEUED, STAGES } from '../../common/measure/index.ts';
import { formatJson, readJson, replaceFile } from '../system/index.ts';
import { lockLot, lotFile, requireEditable } from './files.ts';
import { ITEM_FILE, type Lot } from './lot.ts';
import { asNumber } from './public/fields.ts';

/** A field that is given as undefined is taken away. */
export function changeItem(lot: Lot, change: Partial<Item>): Promise<void> {
  return lockLot(lot, async (lot) => {
    requireEditable(lot);
    const path = await lotFile(lot, ITEM_FILE);
    // As it was saved: `lot.item` has lost its empty fields.
    const saved = await readJson(path, (value) => value as object);
    await replaceFile(path, formatJson({ ...saved, ...change }));
  });
}

export function statedStage({ item }: Lot): number | null {
  const stated = asNumber(item.stage);
  if (stated === QUEUED || STAGES[stated]) return stated;
  return item.status === 'queued' ? QUEUED : null;
}
