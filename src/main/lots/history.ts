// What a lot's ledger says about its takes.
import type { LedgerEntry, LedgerFault } from '../../common/decision.ts';
import { Refusal } from '../../common/refusal.ts';
import { checkRememberedAnchor, readLedger, rememberAnchor } from '../ledger/index.ts';
import { writeOnce } from '../system/durable.ts';
import { unlessMissing } from '../system/errors.ts';
import { checkCarriedAnchor } from './bagged.ts';
import { type Lot, ledgerFile, lotFile } from './lot.ts';
import { oneAtATime } from './turns.ts';

export interface History {
  /** The sound entries, up to the first fault. */
  entries: LedgerEntry[];
  fault: LedgerFault | null;
}

export async function readHistory(lot: Lot): Promise<History> {
  const history = await unlessMissing(readLedger(await lotFile(lot, ledgerFile(lot))));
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
    `Nothing can be recorded while the ledger has a fault. ${describeFault(lot, fault)} "sweatbox lot check" says what to do.`,
  );
}

/** Lets `append` add to a sound ledger, and moves the studio's anchor up to what it added. */
export function extendHistory(
  lot: Lot,
  append: (ledger: string, entries: LedgerEntry[]) => Promise<unknown>,
): Promise<void> {
  return oneAtATime(lot.path, async () => {
    const entries = await soundEntries(lot);
    const ledger = await lotFile(lot, ledgerFile(lot));
    // Another tool's lot may not have a ledger yet.
    await writeOnce(ledger, '', 0o644);
    await append(ledger, entries);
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
