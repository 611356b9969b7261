import { join } from 'node:path';
import { anchorMemory } from '../ledger/index.ts';
import { approvalsMemory } from './approvals/memory.ts';
import { type Lot, ledgerFile } from './lot.ts';
import { exportLinkPath } from './takes/drafts.ts';

/** The files in which the studio remembers a lot by its path, and which must therefore move when it does. */
export async function memoriesOf(lot: Lot): Promise<string[]> {
  return [
    await anchorMemory(join(lot.path, ledgerFile(lot))),
    approvalsMemory(lot.path),
    exportLinkPath(lot),
  ];
}
