// Verifying a ledger from top to bottom (L13).
import type { FileHandle } from 'node:fs/promises';
import type { LedgerFault } from '../../common/decision.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Chain } from './chain.ts';
import { readEntry } from './entry.ts';
import { linesOf, readBlocks } from './file.ts';
import { type Flaw, isFlaw, type Link } from './link.ts';

/** Adds the lines from byte `start` on to `chain` and shows each to `visit`, up to the first fault. */
export async function walk(
  file: FileHandle,
  start: number,
  chain: Chain,
  visit?: (link: Link, line: Buffer) => void,
): Promise<LedgerFault | null> {
  for await (const block of readBlocks(file, start)) {
    for (const line of linesOf(block)) {
      const link = readEntry(line);
      if (isFlaw(link)) return faultAt(chain.length + 1, link);
      const objection = chain.objectionTo(link);
      if (objection) return faultAt(chain.length + 1, objection);
      chain.add(link);
      visit?.(link, line);
    }
  }
  return null;
}

export function faultAt(line: number, flaw: Flaw): LedgerFault {
  // A ledger that began in this format has not turned into another.
  if (flaw.kind === 'other_format' && line > 1) {
    return { kind: 'tampered', line, reason: 'The line is not an entry: something else wrote it here.' };
  }
  return { ...flaw, line };
}

export function isMendable({ kind }: Flaw): boolean {
  return kind === 'torn' || kind === 'fork';
}

/** What to tell someone who needs a sound ledger and has this one. */
export function refusalFor(path: string, fault: LedgerFault): Refusal {
  const remedy = isMendable(fault)
    ? 'Mend it with "sweatbox ledger recover".'
    : fault.kind === 'other_format'
      ? 'Leave it to the tool that wrote it, and start a new one with "sweatbox ledger init".'
      : 'Restore the file from git or a backup.';
  return new Refusal(`${path}, line ${fault.line}: ${fault.reason} ${remedy}`);
}
