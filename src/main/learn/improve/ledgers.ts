// The ledgers under a folder that can serve as evidence, and why the others cannot.
import { glob } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { LedgerEntry } from '../../../common/decision.ts';
import type { Survey } from '../../../common/improve.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { findLots } from '../../catalog/find-lots.ts';
import { lotKey } from '../../catalog/lot-view.ts';
import { Reading } from '../../catalog/reading.ts';
import { describeFault, readAnchoredHistory } from '../../lots/history.ts';
import { BATCH_LEDGER_FILE, isLoneRecord, LEDGER_FILE, type Lot } from '../../lots/lot.ts';
import { bagAround } from '../../system/bags.ts';
import { realPathOf } from '../../system/contain.ts';
import { readHoldings } from '../pairs/holdings.ts';
import { isMadeUp } from '../pairs/identities.ts';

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
  const found: Ledgers = { sound: [], shelves: [], left_out: [], lot_keys: {} };
  const all = [...paths, ...bare.keys()];
  for (const [done, path] of all.entries()) {
    work.signal?.throwIfAborted();
    work.report?.({ label: 'Reading the ledgers', done, total: all.length });
    const name = nameFrom(folder, path);
    const leaveOut = (kind: 'synthetic' | 'faulty', reason: string): number =>
      found.left_out.push({ lot: name, kind, reason });
    const reading = await Reading.start(path);
    if (bare.has(path)) reading.problems.clear();
    else found.lot_keys[name] = lotKey(path);
    const lot = bare.get(path) ?? reading.lot;
    if (await isSynthetic(lot)) {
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
    const entries = history.entries.filter((entry) => !isMadeUp(entry));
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

export function nameFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

/** A script that only records has a ledger and no item.json. Its folder stands as a lot here. */
async function bareLedgers(folder: string, lots: Set<string>): Promise<Map<string, Lot>> {
  const bare = new Map<string, Lot>();
  for (const [file, kind] of [
    [BATCH_LEDGER_FILE, 'batch'],
    [LEDGER_FILE, 'shot'],
  ] as const) {
    for (const match of (await Array.fromAsync(glob(`{*,*/*}/${file}`, { cwd: folder }))).sort()) {
      const path = join(folder, match.slice(0, -file.length - 1));
      const isInReach = realPathOf(path) === path && !bagAround(join(path, file));
      if (isInReach && !lots.has(path) && !lots.has(dirname(path)))
        bare.set(path, { path, item: { title: basename(path), kind } });
    }
  }
  return bare;
}

/** The demo's takes give it away even if its flag has been taken out. An unreadable take is no fault of the ledger's. */
async function isSynthetic({ path, item }: Lot): Promise<boolean> {
  return item.synthetic || (await readHoldings(await Reading.start(path))).isDemo;
}
