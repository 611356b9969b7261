// Mending what accidents do to a ledger, and nothing that tampering does (L15).
import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import {
  parseExact,
  replaceFile,
  sha256,
  sha256OfFile,
  syncFolder,
  withFileLock,
  writeOnce,
} from '../system/index.ts';
import { rememberAnchor, rememberedAnchor } from './anchor.ts';
import { readEntry, seal } from './entry.ts';
import { ledgerLines, withLedger } from './file.ts';
import type { ExactInput } from './input.ts';
import { type Flaw, isFlaw, type Link, payloadHash, tampered } from './link.ts';
import { Chain, faultAt, GENESIS, isMendable, refusalFor, walkLedger } from './walk.ts';

interface Recovery {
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

/** An entry of a later branch, and the entry that stands for it in the merged chain. */
interface Move {
  revision: string;
  id: string;
  new_revision: string;
  new_id: string;
}

/** A branch as far as one of its entries. */
interface Branch {
  length: number;
  /** The branch's revisions that have another name in the merged chain. */
  renamed: ReadonlyMap<string, string>;
}

export async function recoverLedger(path: string): Promise<Recovery> {
  const chain = new Chain();
  // Opened as a writer would open it, so that a read-only ledger is refused rather than replaced.
  const old = await withLedger(path, 'exclusive', async (file) => {
    const fault = await walkLedger(file, 0, chain);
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
  for (const [index, found] of [...ledgerLines(old)].entries()) {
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

/** Makes one chain of the branches that a git merge left in one file (L15). */
class Merge {
  readonly chain = new Chain();
  readonly moves: Move[] = [];
  readonly #branches = new Map<string, Branch>([[GENESIS, { length: 0, renamed: new Map() }]]);
  readonly #recorded = new Map<string, Pick<Link, 'id' | 'revision'>>();

  /** Whether the entry `id` was among those taken. */
  took(id: string): boolean {
    return this.#branches.has(id);
  }

  /** Returns the entry to write for `link`, or null when the merged chain already holds its input. */
  take(link: Link): Link | Flaw | null {
    if (this.took(link.id)) return null;
    const branch = this.#branches.get(link.previous);
    if (branch?.length !== link.sequence - 1) {
      return tampered('The entry follows none above it: a line was dropped, moved or replaced.');
    }
    const parent = link.parent === null ? null : (branch.renamed.get(link.parent) ?? link.parent);
    // The suffix comes from the content, so every clone that mends this fork picks the same name, and an
    // entry that one of them has moved is known again when their ledgers meet.
    const payload = payloadHash(link);
    const suffix = `~${payload.slice(0, 8)}`;
    const identity = JSON.stringify([payload, link.revision.replaceAll(suffix, ''), parent]);
    const earlier = this.#recorded.get(identity);
    if (earlier) {
      this.#note(link, branch, earlier);
      return null;
    }
    const next = this.#atHead(link, parent, suffix);
    const objection = this.chain.objectionTo(next);
    if (objection) return objection;
    this.chain.add(next);
    this.#recorded.set(identity, { id: next.id, revision: next.revision });
    this.#note(link, branch, next);
    return next;
  }

  #atHead(link: Link, parent: string | null, suffix: string): Link {
    if (link.previous === this.chain.head) return link;
    let { revision } = link;
    while (this.chain.has(revision)) revision += suffix;
    const { input } = parseExact(link.text, 'The entry') as { input: ExactInput };
    return seal({ ...input, revision, parent }, this.chain.length + 1, this.chain.head);
  }

  #note({ id, revision }: Link, branch: Branch, now: Pick<Link, 'id' | 'revision'>): void {
    const renamed =
      now.revision === revision ? branch.renamed : new Map(branch.renamed).set(revision, now.revision);
    this.#branches.set(id, { length: branch.length + 1, renamed });
    if (now.id !== id) this.moves.push({ revision, id, new_revision: now.revision, new_id: now.id });
  }
}
