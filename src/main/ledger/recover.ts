// Mending what accidents do to a ledger, and nothing that tampering does (L15).
import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { replaceFile, syncFolder, writeOnce } from '../system/durable.ts';
import { sha256, sha256OfFile } from '../system/hash.ts';
import { withFileLock } from '../system/lock.ts';
import { rememberAnchor, rememberedAnchor } from './anchor.ts';
import { Chain } from './chain.ts';
import { readEntry } from './entry.ts';
import { linesOf, withLedger } from './file.ts';
import { isFlaw } from './link.ts';
import { Merge, type Move } from './merge.ts';
import { faultAt, isMendable, refusalFor, walk } from './walk.ts';

export interface Recovery {
  /** False when the ledger was sound, and was left alone. */
  recovered: boolean;
  /** The file that holds the old bytes. */
  backup: string | null;
  /** Lines that held no entry: a torn one, blank ones and conflict markers. */
  set_aside: { line: number; bytes: number; reason: string }[];
  moved: Move[];
  entries: number;
  head: string;
}

export async function recoverLedger(path: string): Promise<Recovery> {
  const chain = new Chain();
  // Opened as a writer would open it, so that a read-only ledger is refused rather than replaced.
  const old = await withLedger(path, 'exclusive', async (file) => {
    const fault = await walk(file, 0, chain);
    if (fault && !isMendable(fault)) throw refusalFor(path, fault);
    return fault && file.readFile();
  });
  if (!old) return { recovered: false, backup: null, set_aside: [], moved: [], ...extentOf(chain) };

  const { mended, merge, setAside } = mend(path, old);
  const seen = await rememberedAnchor(path);
  const backup = await replaceKeepingOld(path, old, mended);
  // The entry that the studio last saw is still there, though perhaps under a new id.
  if (seen && merge.took(seen.head)) await rememberAnchor(path);
  return { recovered: true, backup, set_aside: setAside, moved: merge.moves, ...extentOf(merge.chain) };
}

function mend(path: string, old: Buffer): { mended: Buffer; merge: Merge; setAside: Recovery['set_aside'] } {
  const merge = new Merge();
  const kept: Buffer[] = [];
  const setAside: Recovery['set_aside'] = [];
  for (const [index, found] of [...linesOf(old)].entries()) {
    const line = withLineEndIfWhole(found);
    const link = readEntry(line);
    const next = isFlaw(link) ? link : merge.take(link);
    if (next === null) continue;
    if (!isFlaw(next)) kept.push(next === link ? line : Buffer.from(`${next.text}\n`));
    else if (isMendable(next)) setAside.push({ line: index + 1, bytes: line.length, reason: next.reason });
    else throw refusalFor(path, faultAt(index + 1, next));
  }
  return { mended: Buffer.concat(kept), merge, setAside };
}

/** Editors drop the last line end. An entry that lacks nothing else is kept. */
function withLineEndIfWhole(line: Buffer): Buffer {
  if (line.includes('\n')) return line;
  const ended = Buffer.concat([line, Buffer.from('\n')]);
  return isFlaw(readEntry(ended)) ? line : ended;
}

/**
 * Windows cannot replace a file that is held open, so the ledger's own lock is not held here. No writer
 * appends to a broken chain; only another recovery could interfere, and the lock on the backup stops that.
 */
async function replaceKeepingOld(path: string, old: Buffer, mended: Buffer): Promise<string> {
  const hash = sha256(old);
  const backup = `${path}.${hash.slice(0, 12)}.bak`;
  await writeOnce(backup, old);
  await using guard = await open(backup);
  await withFileLock(guard, 'exclusive', async () => {
    if ((await sha256OfFile(path)) !== hash) {
      throw new Refusal(`${path} changed while it was being recovered. Verify it, and try again if need be.`);
    }
    await replaceFile(path, mended);
    await syncFolder(dirname(path));
  });
  return backup;
}

function extentOf(chain: Chain): Pick<Recovery, 'entries' | 'head'> {
  return { entries: chain.length, head: chain.head };
}
