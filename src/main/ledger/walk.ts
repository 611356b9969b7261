// Verifying a ledger from top to bottom: how entries must follow one another (L1, L13).
import type { FileHandle } from 'node:fs/promises';
import type { LedgerFault } from '../../common/decision.ts';
import { Refusal } from '../../common/refusal.ts';
import { ahead, runInWorker, WORKER_COUNT } from '../system/index.ts';
import { readEntry } from './entry.ts';
import { ledgerLines, readBlocks } from './file.ts';
import { type BareLink, type Flaw, isFlaw, type Link, tampered } from './link.ts';

export const GENESIS = '0'.repeat(64);

/** Adds the lines from byte `start` on to `chain` and shows each to `visit`, up to the first fault. */
export async function walkLedger(
  file: FileHandle,
  start: number,
  chain: Chain,
  visit?: (link: Link, line: Buffer) => void,
): Promise<LedgerFault | null> {
  for await (const block of readBlocks(file, start)) {
    for (const line of ledgerLines(block)) {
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

/** The same from the start, with the lines checked on every core. Only their order is checked here. */
export async function walkInParallel(file: FileHandle, chain: Chain): Promise<LedgerFault | null> {
  // The next block is read into the same buffer, so each is copied first.
  const check = (block: Buffer): Promise<(BareLink | Flaw)[]> =>
    runInWorker('read-links', new Uint8Array(block));
  for await (const links of ahead(readBlocks(file, 0), 2 * WORKER_COUNT, check)) {
    for (const link of links) {
      const flaw = isFlaw(link) ? link : chain.objectionTo(link);
      if (flaw) return faultAt(chain.length + 1, flaw);
      chain.add(link as BareLink);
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
  const cause = `${path}, line ${fault.line}: ${fault.reason}`;
  if (isMendable(fault))
    return new Refusal(`${cause} Mend the ledger first.`, { inTerminal: 'Use "sweatbox ledger recover".' });
  if (fault.kind === 'other_format')
    return new Refusal(`${cause} Leave it to the tool that wrote it.`, {
      inTerminal: 'Start a new one with "sweatbox ledger init".',
    });
  return new Refusal(`${cause} Restore the file from git or a backup.`);
}

/** How entries must follow one another (L1, L13), and what it means when one does not. */
export class Chain {
  readonly #ids: string[] = [];
  readonly #revisions = new Set<string>();

  get length(): number {
    return this.#ids.length;
  }

  get head(): string {
    return this.#ids.at(-1) ?? GENESIS;
  }

  /** What the head was when the chain had `length` entries. */
  headAt(length: number): string | undefined {
    return length === 0 ? GENESIS : this.#ids[length - 1];
  }

  has(revision: string): boolean {
    return this.#revisions.has(revision);
  }

  /** Why `link` cannot come next, or null when it can. */
  objectionTo(link: BareLink): Flaw | null {
    const { sequence, previous, revision, parent } = link;
    if (sequence !== this.length + 1) return this.#outOfOrder(link);
    if (previous !== this.head) {
      return tampered('Its previous_hash is not the id of the entry before: one of the two was replaced.');
    }
    if (this.has(revision)) {
      return tampered(`"${revision}" is a duplicate revision: an earlier entry has that name.`);
    }
    if (parent !== null && !this.has(parent)) {
      return tampered(`"${revision}" has a missing parent: no earlier entry is named "${parent}".`);
    }
    return null;
  }

  add(link: BareLink): void {
    this.#ids.push(link.id);
    this.#revisions.add(link.revision);
  }

  #outOfOrder({ id, sequence, previous }: BareLink): Flaw {
    if (id === this.headAt(sequence)) return tampered(`The line repeats entry ${sequence}.`);
    if (previous === this.headAt(sequence - 1)) {
      return { kind: 'fork', reason: `A fork, as a git merge leaves: this is a second entry ${sequence}.` };
    }
    return tampered(
      `Entry ${sequence} stands where entry ${this.length + 1} belongs: a line was dropped or moved.`,
    );
  }
}
