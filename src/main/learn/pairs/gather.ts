// Every lot under a folder, read one at a time.

import { realpath } from 'node:fs/promises';
import { basename, dirname, sep } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import { inNaturalOrder } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { findLots } from '../../catalog/find-lots.ts';
import { Reading } from '../../catalog/reading.ts';
import { demoFolder } from '../../demo/install.ts';
import { isLoneRecord } from '../../lots/lot.ts';
import { unlessMissing } from '../../system/errors.ts';
import { portablePath } from '../../system/folders.ts';
import { bareLedgers } from '../bare-ledgers.ts';
import { madeUpIn, readHoldings } from '../holdings.ts';
import { blanksAmong } from './blanks.ts';
import { harvestLot, leftOutWhole } from './harvest.ts';
import type { Harvest } from './types.ts';

export interface Found {
  root: string;
  readings: Reading[];
}

export async function findReadings(folder: string): Promise<Found> {
  const root = await realpath(folder);
  const lots = new Set((await findLots(root)).filter((path) => !isLoneRecord(path)));
  const bare = await bareLedgers(root, lots);
  const readings: Reading[] = [];
  for (const path of [...lots, ...bare.keys()].sort(inNaturalOrder)) {
    // One lot of a checkout cites its siblings' files, as it does when any other command is given it.
    const reading = await Reading.start(path, path === root ? {} : { within: root });
    if (bare.has(path)) reading.problems.clear();
    reading.lot = { ...reading.lot, ...bare.get(path) };
    readings.push(reading);
  }
  if (readings.length > 0) return { root, readings };
  throw new Refusal(`${folder} is not a lot, and holds none. Name a folder of lots.`);
}

export async function gather({ root, readings }: Found, work: Work): Promise<Harvest[]> {
  const harvests: Harvest[] = [];
  for (const [done, reading] of readings.entries()) {
    work.signal?.throwIfAborted();
    work.report?.({ label: 'Checking the lots', done, total: readings.length });
    const { path } = reading.lot;
    const harvest = await harvestLot(reading, portablePath(root, path) || basename(path), work);
    // A card is the same wherever the lots lie, and tells nobody where that is.
    for (const fault of harvest.faults)
      fault.message = [path + sep, dirname(path) + sep].reduce(
        (text, at) => text.replaceAll(at, ''),
        fault.message,
      );
    harvests.push(harvest);
  }
  const blanks = await blanksAmong(harvests, work);
  const madeUp = new Set([...harvests.flatMap((each) => each.madeUp), ...(await demoMedia())]);
  return harvests.map((harvest) => {
    const links = harvest.links.map((linked) => linked.filter((identity) => !blanks.has(identity)));
    const isCopy = links.some((linked) => linked.some((identity) => madeUp.has(identity)));
    return isCopy ? leftOutWhole({ ...harvest, links: [] }, 'synthetic') : { ...harvest, links };
  });
}

/** Known by their hashes in any lot that they were brought into. */
async function demoMedia(): Promise<string[]> {
  const media: string[][] = [];
  for (const path of (await unlessMissing(findLots(demoFolder()))) ?? [])
    media.push(madeUpIn(await readHoldings(await Reading.start(path))));
  return media.flat();
}
