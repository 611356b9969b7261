import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { openLot } from '../lots/lot.ts';
import { roundFile } from '../review/rounds.ts';
import type { LotOfRound } from '../review/seats.ts';
import { findLots } from './find-lots.ts';

/** Finds rounds in a lot, or in a folder of lots. */
export async function lotOfRoundIn(folder: string): Promise<LotOfRound> {
  const paths = await findLots(resolve(folder));
  if (paths.length === 0) throw new Refusal(`${folder} is not a lot, and holds none. Check the path.`);
  return async (round) => {
    const path = paths.find((each) => existsSync(join(each, roundFile(round))));
    return path ? openLot(path) : null;
  };
}
