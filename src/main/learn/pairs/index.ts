// "pairs": the ledgers under a folder as data for a later training run. See docs/learning/pairs.md.
import { resolve } from 'node:path';
import type { DataCard } from '../../../common/formats/data-card.ts';
import { DEFAULT_SPLIT, type ExportedPairs, type SplitChoice } from '../../../common/learn/pairs.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { checkOutside } from '../../report/outside.ts';
import { assemble, type Rows } from './assemble.ts';
import { cardOf } from './card.ts';
import { type Found, findReadings, gather } from './gather.ts';
import { requireReplaceable, saveRows } from './save.ts';

/** The card that an export would have. */
export async function previewPairs(
  folder: string,
  choice: Partial<SplitChoice> = {},
  work: Work = {},
): Promise<DataCard> {
  return (await prepare(await findReadings(folder), choice, work)).card;
}

export async function exportPairs(
  folder: string,
  output: string,
  choice: Partial<SplitChoice> = {},
  work: Work = {},
): Promise<ExportedPairs> {
  const path = resolve(output);
  const found = await findReadings(folder);
  checkOutside(
    found.readings.map(({ lot }) => lot),
    path,
  );
  await requireReplaceable(path);
  const { rows, card } = await prepare(found, choice, work);
  await saveRows(path, rows, card, work);
  return { path, ...card };
}

async function prepare(
  found: Found,
  given: Partial<SplitChoice>,
  work: Work,
): Promise<{ rows: Rows; card: DataCard }> {
  const { seed = DEFAULT_SPLIT.seed, heldOutPercent = DEFAULT_SPLIT.heldOutPercent } = given;
  if (!(heldOutPercent >= 1 && heldOutPercent <= 99))
    throw new Refusal(`Hold out from 1 to 99 per cent, such as 20, and not ${heldOutPercent}.`);
  const choice = { seed: seed.trim(), heldOutPercent };
  const harvests = await gather(found, work);
  const rows = assemble(harvests, choice);
  return { rows, card: cardOf(harvests, rows, choice) };
}
