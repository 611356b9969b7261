import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { openLot } from '../lots/lot.ts';
import type { LotOfRound } from '../review/judging/seats.ts';
import { ROUND_ID, revealFile, roundFile } from '../review/rounds.ts';
import { readSeal } from '../review/vault.ts';
import { realPathOf } from '../system/contain.ts';
import { findLots } from './find-lots.ts';

/**
 * Which of these lots has a round. Copies of a lot all do, and then it is the one that the round was opened in,
 * unless another has ended it: the sides are known from then on.
 */
export async function pathOfRound(paths: string[], round: string): Promise<string | undefined> {
  const holders = paths.filter((path) => existsSync(join(path, roundFile(round))));
  if (holders.length < 2) return holders[0];
  const ended = holders.filter((path) => existsSync(join(path, revealFile(round))));
  const candidates = ended.length > 0 ? ended : holders;
  const original = (await readSeal(round))?.lot;
  return candidates.find((path) => original && realPathOf(path) === realPathOf(original)) ?? candidates[0];
}

/** Finds rounds in a lot, or in a folder of lots. `only` hides all but one round and its catch trials. */
export async function lotOfRoundIn(folder: string, only?: string): Promise<LotOfRound> {
  const paths = await findLots(resolve(folder));
  if (paths.length === 0) throw new Refusal(`${folder} is not a lot, and holds none. Check the path.`);
  const companion = only && ROUND_ID.test(only) ? (await readSeal(only))?.catch_round : undefined;
  return async (round) => {
    if (only !== undefined && round !== only && round !== companion) return null;
    const path = await pathOfRound(paths, round);
    return path ? openLot(path) : null;
  };
}
