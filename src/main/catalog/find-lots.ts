// Finding the lots under a folder.

import { existsSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { inNaturalOrder } from '../../common/words.ts';
import { ITEM_FILE, isLoneRecord, isRemovedLot, type Lot, openLot, withoutSnapshot } from '../lots/index.ts';
import { hasEndedAt, ROUND_ID, readSeal, roundFile } from '../rounds/index.ts';
import type { LotOfRound } from '../seats/index.ts';
import { BAG_DECLARATION, hasCode, PAYLOAD, realPathOf, refuseFileForFolder } from '../system/index.ts';
import { inspectLot } from './inspection.ts';

/** Deep enough for FOLDER/shots/LOT, and no deeper, so that opening a home folder stays quick. */
const DEEPEST = 2;

/** The paths of the lots in a folder, or the folder alone if it is one. Links are not followed. */
export async function findLots(folder: string): Promise<string[]> {
  return (await findAllLots(folder)).filter((path) => path === folder || !isRemovedLot(path));
}

/** With those that were removed, but are kept for their record. */
export async function findAllLots(folder: string, depth: number = 0): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (depth > 0 && hasCode(error, 'EACCES', 'EPERM', 'ENOENT')) return [];
    refuseFileForFolder(folder);
    throw error;
  });
  if (entries.some(({ name }) => name === ITEM_FILE)) return [folder];
  // An archive's lots are listed, however deep, only when it is the folder that was asked for.
  if (entries.some(({ name }) => name === BAG_DECLARATION)) {
    const hasPayload = entries.some((entry) => entry.name === PAYLOAD && entry.isDirectory());
    return depth === 0 && hasPayload ? findAllLots(join(folder, PAYLOAD), -Infinity) : [];
  }
  const visible = entries.filter(({ name }) => !name.startsWith('.'));
  const records = visible
    .flatMap((entry) => (entry.isFile() ? join(folder, entry.name) : []))
    .filter(isLoneRecord);
  const inner = depth < DEEPEST ? visible.filter((entry) => entry.isDirectory()) : [];
  const found = await Promise.all(inner.map(({ name }) => findAllLots(join(folder, name), depth + 1)));
  return [...records, ...found.flat()].sort(inNaturalOrder);
}

/** Each path is a lot or a folder of lots. One whose item cannot be read is among them. */
export async function lotsAt(paths: string[], find: typeof findLots = findLots): Promise<Lot[]> {
  const lots = new Map<string, Lot>();
  for (const given of paths) {
    const path = await realpath(given);
    const found = isLoneRecord(path) ? [path] : await find(path);
    if (found.length === 0) throw new Refusal(`${given} is not a lot, and holds none. Name a lot's folder.`);
    for (const each of found) lots.set(each, withoutSnapshot((await inspectLot(each)).lot));
  }
  return [...lots.values()];
}

/**
 * Which of these lots has a round. Copies of a lot all do, and then it is the one that the round was opened in,
 * unless another has ended it: the sides are known from then on.
 */
export async function pathOfRound(paths: string[], round: string): Promise<string | undefined> {
  const holders = paths.filter((path) => existsSync(join(path, roundFile(round))));
  if (holders.length < 2) return holders[0];
  const ended = holders.filter((path) => hasEndedAt(path, round));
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
