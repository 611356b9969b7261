import { realpath } from 'node:fs/promises';
import { Refusal } from '../../common/refusal.ts';
import { isLoneRecord, type Lot } from '../lots/lot.ts';
import { findLots } from './find-lots.ts';
import { Reading } from './reading.ts';

/** Each path is a lot or a folder of lots. One whose item cannot be read is among them. */
export async function lotsAt(paths: string[]): Promise<Lot[]> {
  const lots = new Map<string, Lot>();
  for (const given of paths) {
    const path = await realpath(given);
    const found = isLoneRecord(path) ? [path] : await findLots(path);
    if (found.length === 0) throw new Refusal(`${given} is not a lot, and holds none. Name a lot's folder.`);
    for (const each of found) lots.set(each, (await Reading.start(each)).lot);
  }
  return [...lots.values()];
}
