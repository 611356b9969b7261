// Writes that a crash cannot leave half done.
import { link, mkdir, open, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { moveIntoPlace, withDraft } from './drafts.ts';
import { hasCode, unlessMissing } from './errors.ts';
import { realPathOf, realPathOfPlanned } from './paths.ts';

export const READ_ONLY = 0o444;
export const OWNER_ONLY = 0o400;
export const PRIVATE = 0o600;

/** A file that is too large to hold in memory comes in chunks. */
export type Contents = string | Uint8Array | AsyncIterable<string | Uint8Array>;

export interface Replacement {
  /** Without it, the file keeps the permissions that it has. */
  mode?: number;
  signal?: AbortSignal;
  /** Sees the finished draft, and throws to leave the file as it is. */
  approve?: (draft: string) => Promise<void>;
}

const replacing = new Map<string, Promise<void>>();

/** Writes a file that may change later, through any link to it. Of several calls at once, the last one stands. */
export function replaceFile(path: string, data: Contents, options: Replacement = {}): Promise<void> {
  const real = realPathOf(path) ?? resolve(path);
  const write = (): Promise<void> => withDraft(real, (draft) => replaceWith(draft, real, data, options));
  const turn = (replacing.get(real) ?? Promise.resolve()).then(write, write);
  replacing.set(real, turn);
  return turn.finally(() => replacing.get(real) === turn && replacing.delete(real));
}

async function replaceWith(
  draft: string,
  path: string,
  data: Contents,
  { mode, signal, approve }: Replacement,
): Promise<void> {
  const earlier = await unlessMissing(stat(path));
  {
    await using file = await open(draft, 'wx', mode);
    // Not every user or disk can set these.
    if (earlier) await file.chown(earlier.uid, earlier.gid).catch(() => {});
    if (earlier && mode === undefined) await file.chmod(earlier.mode).catch(() => {});
    await writeFile(file, data, { signal });
    await file.sync();
  }
  await approve?.(draft);
  await moveIntoPlace(draft, path);
  await syncFolder(dirname(path));
}

/** Writes a file that never changes. Resolves to false, touching nothing, when it is already there. */
export function writeOnce(
  path: string,
  data: string | Uint8Array,
  mode: number = READ_ONLY,
): Promise<boolean> {
  return withDraft(path, async (draft) => {
    await writeFile(draft, data, { mode, flush: true });
    const isNew = await publish(draft, path);
    await syncFolder(dirname(path));
    return isNew;
  });
}

/** Fills a folder under a hidden name and then renames it, so that `path` appears whole or not at all. */
export function createFolderWhole<T>(path: string, fill: (draft: string) => Promise<T>): Promise<T> {
  return withDraft(path, async (draft) => {
    await mkdir(draft);
    const result = await fill(draft);
    await syncFolder(draft);
    await moveIntoPlace(draft, path);
    await syncFolder(dirname(path));
    return result;
  });
}

/** The same in place of whatever is at `path`, which is put back if that fails. */
export function replaceFolder<T>(given: string, fill: (draft: string) => Promise<T>): Promise<T> {
  const path = realPathOfPlanned(given);
  return withDraft(path, async (earlier) => {
    try {
      return await createFolderWhole(path, async (draft) => {
        const result = await fill(draft);
        await unlessMissing(moveIntoPlace(path, earlier));
        return result;
      });
    } catch (error) {
      await unlessMissing(moveIntoPlace(earlier, path));
      throw error;
    }
  });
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
    if (!hasCode(error, 'EPERM', 'ENOTSUP', 'ENOSYS', 'EISDIR', 'EBUSY')) throw error;
  }
  await using existing = await unlessMissing(open(path));
  if (!existing) await moveIntoPlace(draft, path);
  return !existing;
}
