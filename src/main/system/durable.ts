// Writes that a crash cannot leave half done.
import { randomBytes } from 'node:crypto';
import { link, mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { refuseWriteInBag } from './bags.ts';
import { hasCode, unlessMissing } from './errors.ts';

export const READ_ONLY = 0o444;
export const OWNER_ONLY = 0o400;
export const PRIVATE = 0o600;
export const DRAFT_PREFIX = '.sweatbox-draft-';

/** Writes a file that may change later. */
export async function replaceFile(path: string, data: string | Uint8Array, mode?: number): Promise<void> {
  refuseWriteInBag(path);
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, Buffer.from(data), { mode }).catch((error: Error) => {
    // The user knows nothing of the draft's name.
    throw Object.assign(error, { path });
  });
}

/** The same for a file that is too large to hold in memory. */
export async function replaceFileFrom(
  path: string,
  chunks: AsyncIterable<string | Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  const draft = draftBeside(path);
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, chunks, { signal, flush: true });
    await rename(draft, path);
    await syncFolder(dirname(path));
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw (error as NodeJS.ErrnoException).path === draft ? Object.assign(error as Error, { path }) : error;
  }
}

/** Writes a file that never changes. Resolves to false, touching nothing, when it is already there. */
export async function writeOnce(
  path: string,
  data: string | Uint8Array,
  mode: number = READ_ONLY,
): Promise<boolean> {
  const draft = draftBeside(path);
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, data, { mode, flush: true });
    const isNew = await publish(draft, path);
    await syncFolder(dirname(path));
    return isNew;
  } finally {
    await rm(draft, { force: true });
  }
}

/** Fills a folder under a hidden name and then renames it, so that `path` appears whole or not at all. */
export async function createFolderWhole<T>(path: string, fill: (draft: string) => Promise<T>): Promise<T> {
  const draft = draftBeside(path);
  await mkdir(draft, { recursive: true });
  try {
    const result = await fill(draft);
    await syncFolder(draft);
    await rename(draft, path);
    await syncFolder(dirname(path));
    return result;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** A hidden name in the same folder, and so on the same disk, from which a rename is atomic. */
export function draftBeside(path: string): string {
  refuseWriteInBag(path);
  return join(dirname(path), `${DRAFT_PREFIX}${randomBytes(6).toString('hex')}`);
}

/** Makes a folder's list of names durable. Windows cannot open a folder, and journals names itself. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  await using folder = await open(path);
  await folder.sync();
}

/** A hard link fails rather than replace. exFAT drives and some shares have none, so there we look first. */
export async function publish(draft: string, path: string): Promise<boolean> {
  try {
    await link(draft, path);
    return true;
  } catch (error) {
    if (hasCode(error, 'EEXIST')) return false;
    if (!hasCode(error, 'EPERM', 'ENOTSUP', 'ENOSYS', 'EISDIR')) throw error;
  }
  await using existing = await unlessMissing(open(path));
  if (!existing) await rename(draft, path);
  return !existing;
}
