// An archive, or a lot out of one, is made under a hidden name and moves into place only once it has been read back.
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, rmdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import { oneAtATime } from '../../lots/turns.ts';
import { refuseWriteInBag } from '../../system/bags.ts';
import { DRAFT_PREFIX, publish, syncFolder } from '../../system/durable.ts';
import { userMessage } from '../../system/errors.ts';
import { sha256 } from '../../system/hash.ts';

/** An empty folder holds nothing that could be lost. */
export async function isFree(path: string): Promise<boolean> {
  if (!existsSync(path)) return true;
  return (await stat(path)).isDirectory() && (await readdir(path)).length === 0;
}

export function inTheWay(path: string): Refusal {
  return new Refusal(`${path} is there already, and nothing is ever overwritten. Choose another name.`);
}

/**
 * `make` is given a path that is not there yet, and may put other files beside it. The name depends on `path`
 * alone, so that trying again clears away what a killed run left.
 */
export async function writeWhole<T>(path: string, make: (draft: string) => Promise<T>): Promise<T> {
  refuseWriteInBag(path);
  await refuseIrreplaceable(path);
  const bench = join(dirname(path), DRAFT_PREFIX + sha256(basename(path)).slice(0, 12));
  const draft = join(bench, 'whole');
  const clear = (): Promise<void> => rm(bench, { recursive: true, force: true });
  return oneAtATime(bench, async () => {
    try {
      await clear();
      await mkdir(bench, { recursive: true });
      const result = await make(draft);
      await moveIntoPlace(draft, path);
      return result;
    } catch (error) {
      // The user knows nothing of the draft's name.
      const message = userMessage(error)?.replace(
        new RegExp(`${RegExp.escape(bench)}([\\\\/]\\w+)?`, 'g'),
        () => path,
      );
      throw message ? new Refusal(message) : error;
    } finally {
      await clear();
    }
  });
}

/** An empty folder is replaced, which would strand a shell that is in it, and cannot be done to the top of a disk. */
async function refuseIrreplaceable(path: string): Promise<void> {
  const isTop = existsSync(path) && (await stat(path)).dev !== (await stat(dirname(path))).dev;
  if (!isTop && path !== process.cwd()) return;
  throw new Refusal(
    `${path} is ${isTop ? 'the top of a disk' : 'the current folder'}. Name a new folder in it.`,
  );
}

async function moveIntoPlace(draft: string, path: string): Promise<void> {
  if (!(await isFree(path))) throw inTheWay(path);
  if (existsSync(path)) await rmdir(path);
  if ((await stat(draft)).isFile()) {
    if (!(await publish(draft, path))) throw inTheWay(path);
  } else {
    await syncFolders(draft);
    await rename(draft, path);
  }
  await syncFolder(dirname(path));
}

async function syncFolders(folder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true }))
    if (entry.isDirectory()) await syncFolders(join(folder, entry.name));
  await syncFolder(folder);
}
