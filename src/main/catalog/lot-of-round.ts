import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { openLot } from '../lots/lot.ts';
import type { LotOfRound } from '../review/judging/seats.ts';
import { ROUND_ID, roundFile } from '../review/rounds.ts';
import { readSeal } from '../review/vault.ts';
import { findLots } from './find-lots.ts';

/** Finds rounds in a lot, or in a folder of lots. `only` hides all but one round and its catch trials. */
export async function lotOfRoundIn(folder: string, only?: string): Promise<LotOfRound> {
  const paths = await findLots(resolve(folder));
  if (paths.length === 0) throw new Refusal(`${folder} is not a lot, and holds none. Check the path.`);
  const companion = only && ROUND_ID.test(only) ? (await readSeal(only))?.catch_round : undefined;
  return async (round) => {
    if (only !== undefined && round !== only && round !== companion) return null;
    const path = paths.find((each) => existsSync(join(each, roundFile(round))));
    return path ? openLot(path) : null;
  };
}
