// What this process has already verified, so that a long ledger is checked once and then only followed.
import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import type { LedgerEntry, LedgerFault } from '../../common/decision.ts';
import type { LockMode } from '../system/index.ts';
import { appendLine, readBlocks, withLedger } from './file.ts';
import { type Link, payloadHash } from './link.ts';
import { Chain, walkLedger } from './walk.ts';

const LEDGERS_KEPT = 8;
/** Two writes in one tick of a disk's clock leave one stamp, so a file this cheap to hash is always hashed. */
const ALWAYS_HASHED_BYTES = 2 ** 18;

/** By path, the least recently used first. */
const kept = new Map<string, KnownLedger>();

/** The sound part of a ledger file. */
class KnownLedger {
  readonly chain = new Chain();
  /** The revision that holds each payload. */
  readonly payloads = new Map<string, string>();
  /** Filled only for a caller that asks: they take far more memory than the rest. */
  readonly entries: LedgerEntry[] = [];
  readonly keepsEntries: boolean;
  fault: LedgerFault | null = null;
  #bytes = 0;
  #digest = createHash('sha256');
  #stamp = '';

  constructor(keepsEntries: boolean) {
    this.keepsEntries = keepsEntries;
  }

  /** Verifies whatever is new in `file`. False when what was known is no longer how the file begins. */
  async catchUp(file: FileHandle): Promise<boolean> {
    const stamp = await stampOf(file);
    if (stamp === this.#stamp && this.#bytes > ALWAYS_HASHED_BYTES) return true;
    if (this.#bytes > 0 && (await hashOfStart(file, this.#bytes)) !== this.#digest.copy().digest('hex')) {
      return false;
    }
    this.fault = await walkLedger(file, this.#bytes, this.chain, (link, line) => this.#note(link, line));
    this.#stamp = stamp;
    return true;
  }

  async append(file: FileHandle, link: Link): Promise<void> {
    const line = Buffer.from(`${link.text}\n`);
    await appendLine(file, this.#bytes, line);
    this.chain.add(link);
    this.#note(link, line);
    this.#stamp = await stampOf(file);
  }

  #note(link: Link, line: Buffer): void {
    this.#bytes += line.length;
    this.#digest.update(line);
    this.payloads.set(payloadHash(link), link.revision);
    if (this.keepsEntries) this.entries.push(JSON.parse(link.text));
  }
}

/** Runs `task` on the ledger as it now is, under its lock. */
export function withKnownLedger<T>(
  path: string,
  { mode, keepsEntries = false }: { mode: LockMode; keepsEntries?: boolean },
  task: (ledger: KnownLedger, file: FileHandle) => T | Promise<T>,
): Promise<T> {
  return withLedger(path, mode, async (file) => {
    let ledger = kept.get(path);
    // Readers share the lock, and two of them must not advance one chain.
    kept.delete(path);
    if (!ledger || (keepsEntries && !ledger.keepsEntries) || !(await ledger.catchUp(file))) {
      ledger = new KnownLedger(keepsEntries);
      await ledger.catchUp(file);
    }
    try {
      return await task(ledger, file);
    } finally {
      kept.set(path, ledger);
      for (const stale of [...kept.keys()].slice(0, -LEDGERS_KEPT)) kept.delete(stale);
    }
  });
}

/** Changes with every write. Unlike the time of modification, `ctime` cannot be set back. */
async function stampOf(file: FileHandle): Promise<string> {
  const { dev, ino, size, mtimeNs, ctimeNs } = await file.stat({ bigint: true });
  return [dev, ino, size, mtimeNs, ctimeNs].join();
}

async function hashOfStart(file: FileHandle, bytes: number): Promise<string> {
  const digest = createHash('sha256');
  let left = bytes;
  for await (const block of readBlocks(file, 0)) {
    digest.update(block.subarray(0, left));
    left -= block.length;
    if (left <= 0) break;
  }
  return digest.digest('hex');
}
