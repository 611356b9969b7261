// The ledgers under a folder that can serve as evidence, and why the others cannot.

import { dirname } from 'node:path';
import type { LedgerEntry } from '../../../common/decision.ts';
import type { Survey } from '../../../common/learn/improve.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { findLots } from '../../catalog/find-lots.ts';
import { lotKey } from '../../catalog/lot-view.ts';
import { Reading } from '../../catalog/reading.ts';
import { describeFault, readAnchoredHistory } from '../../lots/history.ts';
import { isLoneRecord } from '../../lots/lot.ts';
import { portablePath } from '../../system/folders.ts';
import { bareLedgers } from '../bare-ledgers.ts';
import { isMadeUp, readHoldings } from '../holdings.ts';

export interface Ledger {
  /** The lot's path from the folder, with forward slashes. */
  name: string;
  isBatch: boolean;
  entries: LedgerEntry[];
}

export interface Ledgers extends Pick<Survey, 'left_out' | 'lot_keys'> {
  sound: Ledger[];
  /** The folders that hold real lots, and so a sweatbox.json each. */
  shelves: string[];
}

export async function readLedgers(folder: string, work: Work): Promise<Ledgers> {
  const paths = (await findLots(folder)).filter((path) => !isLoneRecord(path));
  if (paths.includes(folder))
    throw new Refusal(
      `${folder} is one lot, and a fault must be seen in two. Name the folder that holds it.`,
    );
  const bare = await bareLedgers(folder, new Set(paths));
  bare.delete(folder);
  const found: Ledgers = { sound: [], shelves: [], left_out: [], lot_keys: {} };
  const all = [...paths, ...bare.keys()];
  for (const [done, path] of all.entries()) {
    work.signal?.throwIfAborted();
    work.report?.({ label: 'Reading the ledgers', done, total: all.length });
    const name = portablePath(folder, path);
    const leaveOut = (kind: 'synthetic' | 'faulty', reason: string): number =>
      found.left_out.push({ lot: name, kind, reason });
    const reading = await Reading.start(path);
    if (bare.has(path)) reading.problems.clear();
    else found.lot_keys[name] = lotKey(path);
    const lot = bare.get(path) ?? reading.lot;
    // An unreadable take is no fault of the ledger's, so this is a reading of its own.
    const holdings = await readHoldings(await Reading.start(path));
    if (lot.item.synthetic || holdings.isDemo) {
      leaveOut('synthetic', 'It is synthetic.');
      continue;
    }
    found.shelves.push(dirname(path));
    const history = await reading.attempt(readAnchoredHistory(lot));
    if (history?.fault) reading.problems.add(describeFault(lot, history.fault));
    if (!history || reading.problems.size > 0) {
      leaveOut('faulty', [...reading.problems].join(' '));
      continue;
    }
    const entries = history.entries.filter((entry) => !isMadeUp(entry, holdings));
    const madeUp = history.entries.length - entries.length;
    if (madeUp > 0)
      leaveOut(
        'synthetic',
        `${counted(madeUp, 'entry of it cites', 'entries of it cite')} something synthetic.`,
      );
    found.sound.push({ name, isBatch: lot.item.kind === 'batch', entries });
  }
  return { ...found, shelves: [...new Set(found.shelves)].sort() };
}
