import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import type { Counterfactuals } from '../../../common/learn/counterfactuals.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { isInside, realPathOfPlanned } from '../../system/contain.ts';
import { exportFile } from '../../system/exports.ts';
import { runCounterfactuals } from './run.ts';

/** Runs them, and copies each cheat's movie out of the cache, as TAKE.CHEAT.mp4. */
export async function saveCounterfactuals(
  lot: Lot,
  take: string,
  folder: string,
  work: Work = {},
): Promise<Counterfactuals> {
  if (isInside(lot.path, realPathOfPlanned(resolve(folder))))
    throw new Refusal(
      `${folder} is in the lot, where a cheat could be taken for real work. Save to another folder.`,
    );
  const found = await runCounterfactuals(lot, take, work);
  for (const each of found.cases) {
    if (each.clip === null) continue;
    const path = resolve(folder, `${found.take}.${each.name}.mp4`);
    await exportFile(path, createReadStream(each.clip), { signal: work.signal });
    each.clip = path;
  }
  return found;
}
