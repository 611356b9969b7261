import { realpath, stat } from 'node:fs/promises';
import { Refusal } from '../../common/refusal.ts';
import { findLots } from '../catalog/find-lots.ts';
import { isLoneRecord } from '../lots/lot.ts';
import { isInside, realPathOfPlanned } from '../system/contain.ts';
import type { LotPlace } from './dossier.ts';

/** The lot at `path`, or each lot in that folder. */
export async function lotsAt(path: string): Promise<LotPlace[]> {
  const real = await realpath(path);
  const paths = (await stat(real)).isDirectory() ? await findLots(real) : [real].filter(isLoneRecord);
  if (paths.length > 0) return paths.map((each) => ({ path: each }));
  throw new Refusal(`${path} is not a lot, nor a folder of lots. Name a folder that has an item.json.`);
}

export function checkOutside(lots: LotPlace[], output: string): void {
  const real = realPathOfPlanned(output);
  const lot = lots.find(({ path }) => isInside(path, real));
  if (lot) throw new Refusal(`${output} is inside the lot ${lot.path}. Export to a place outside it.`);
}
