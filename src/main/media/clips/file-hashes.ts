// Hashes of originals. The studio opens the same clips at every request, so it remembers them.
import { type Stats, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { sha256OfFile } from '../../system/index.ts';

const REMEMBERED = 200_000;
/** FAT keeps times to two seconds. A file younger than that could change again and look the same. */
const SETTLED_MS = 2000;

const known = new Map<string, { stamp: string; hash: string }>();

export async function hashFiles(files: string[], { signal, report }: Work): Promise<string[]> {
  const hashes: string[] = [];
  for (const path of files) {
    signal?.throwIfAborted();
    const stats = await stat(path);
    if (!stats.isFile()) throw new Refusal(`${path} is not an ordinary file. Move it away from the frames.`);
    const stamp = stampFrom(stats);
    const remembered = known.get(path);
    if (remembered?.stamp === stamp) {
      hashes.push(remembered.hash);
      continue;
    }
    report?.({ label: 'Reading the media', done: hashes.length, total: files.length });
    const isSettled = Date.now() - stats.ctimeMs > SETTLED_MS;
    const hash = await sha256OfFile(path, signal);
    if (known.size >= REMEMBERED) known.clear();
    if (isSettled) known.set(path, { stamp, hash });
    hashes.push(hash);
  }
  return hashes;
}

/** For a file that was hashed as it was written, in a folder where nobody else writes. */
export function rememberHash(path: string, hash: string): void {
  known.set(path, { stamp: stampFrom(statSync(path)), hash });
}

function stampFrom({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return [ino, size, mtimeMs, ctimeMs].join();
}

/** What was read from a file is cached under its hash, so it must still be the file that was hashed. */
export async function requireUnchanged(
  files: string[],
  hashes: string[],
  signal?: AbortSignal,
): Promise<void> {
  const now = await hashFiles(files, { signal });
  const changed = files.find((_, index) => now[index] !== hashes[index]);
  if (changed)
    throw new Refusal(`${changed} changed while it was being read. Let its export finish, then try again.`);
}
