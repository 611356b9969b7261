// A lot in an archive answers to the anchor that was packed with it, and not to this studio's memory.

import { join } from 'node:path';
import type { LedgerFault } from '../../common/decision.ts';
import { readAnchor, verifyLedger } from '../ledger/index.ts';
import { PAYLOAD } from '../system/bags.ts';
import { pathInside } from '../system/contain.ts';
import { unlessMissing } from '../system/errors.ts';
import { portablePath } from '../system/folders.ts';
import { type Lot, ledgerFile, lotFile } from './lot.ts';

/** From the top of the bag, with forward slashes. */
export function anchorFile(bag: string, lot: Lot): string {
  return `sweatbox/anchors/${portablePath(join(bag, PAYLOAD), lot.path)}.json`;
}

export async function checkCarriedAnchor(bag: string, lot: Lot): Promise<LedgerFault | null> {
  const anchor = await unlessMissing(readAnchor(await pathInside(bag, anchorFile(bag, lot))));
  if (!anchor) return null;
  const found = await unlessMissing(verifyLedger(await lotFile(lot, ledgerFile(lot)), anchor));
  if (!found) return { kind: 'anchor', line: 1, reason: 'The ledger is gone, though it has an anchor.' };
  return found.ok ? null : found;
}
