// A lot's ledger: reading it, holding it to its anchor, and adding to it.

import { join } from 'node:path';
import type { LedgerEntry, LedgerFault } from '../../common/decision.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  checkRememberedAnchor,
  readAnchor,
  readLedger,
  rememberAnchor,
  verifyLedger,
} from '../ledger/index.ts';
import { PAYLOAD, pathInside, portablePath, unlessMissing, writeOnce } from '../system/index.ts';
import { lockLot, lotFile, readOnce, snapshotOf } from './files.ts';
import { type Lot, ledgerFile } from './lot.ts';

export interface History {
  /** The sound entries, up to the first fault. */
  entries: LedgerEntry[];
  fault: LedgerFault | null;
}

export async function readHistory(lot: Lot): Promise<History> {
  const file = ledgerFile(lot);
  const history = await readOnce(lot, file, async () => unlessMissing(readLedger(await lotFile(lot, file))));
  return history ?? { entries: [], fault: null };
}

/** Also holds the ledger to what this studio last saw of it, and remembers how it has grown. */
export async function readAnchoredHistory(lot: Lot): Promise<History> {
  const { entries, fault } = await readHistory(lot);
  if (lot.bag) return { entries, fault: fault ?? (await checkCarriedAnchor(lot.bag, lot)) };
  return { entries, fault: fault ?? (await checkRememberedAnchor(await lotFile(lot, ledgerFile(lot)))) };
}

export async function soundEntries(lot: Lot): Promise<LedgerEntry[]> {
  const { entries, fault } = await readAnchoredHistory(lot);
  if (!fault) return entries;
  throw new Refusal(
    `Nothing can be recorded while the ledger has a fault. ${describeFault(lot, fault)} The lot's page says what to do.`,
    { inTerminal: 'So does "sweatbox lot check".' },
  );
}

/** Lets `append` add to a sound ledger, and moves the studio's anchor up to what it added. */
export function extendHistory(
  lot: Lot,
  append: (ledger: string, entries: LedgerEntry[], lot: Lot) => Promise<unknown>,
): Promise<void> {
  return lockLot(lot, async (lot) => {
    const entries = await soundEntries(lot);
    const ledger = await lotFile(lot, ledgerFile(lot));
    // Another tool's lot may not have a ledger yet.
    await writeOnce(ledger, '', 0o644);
    await append(ledger, entries, snapshotOf(lot));
    await checkRememberedAnchor(ledger);
  });
}

/** Takes the ledger as it now is, after a change of the user's own such as switching git branch. */
export async function acceptLedger(lot: Lot): Promise<void> {
  await rememberAnchor(await lotFile(lot, ledgerFile(lot)));
}

export function describeFault(lot: Lot, { line, reason }: LedgerFault): string {
  return `${ledgerFile(lot)}, line ${line}: ${reason}`;
}

/** From the top of the bag, with forward slashes. */
export function anchorFile(bag: string, lot: Lot): string {
  return `sweatbox/anchors/${portablePath(join(bag, PAYLOAD), lot.path)}.json`;
}

/** A lot in an archive answers to the anchor that was packed with it, and not to this studio's memory. */
async function checkCarriedAnchor(bag: string, lot: Lot): Promise<LedgerFault | null> {
  const anchor = await unlessMissing(readAnchor(await pathInside(bag, anchorFile(bag, lot))));
  if (!anchor) return null;
  const found = await unlessMissing(verifyLedger(await lotFile(lot, ledgerFile(lot)), anchor));
  if (!found) return { kind: 'anchor', line: 1, reason: 'The ledger is gone, though it has an anchor.' };
  return found.ok ? null : found;
}
