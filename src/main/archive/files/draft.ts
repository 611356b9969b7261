// An archive, or a lot out of one, is made under a hidden name and moves into place only once it has been read back.
import { existsSync } from 'node:fs';
import { mkdir, readdir, rmdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import { moveIntoPlace, publish, syncFolder, userMessage, withDraft } from '../../system/index.ts';

/** An empty folder holds nothing that could be lost. */
export async function isVacant(path: string): Promise<boolean> {
  if (!existsSync(path)) return true;
  return (await stat(path)).isDirectory() && (await readdir(path)).length === 0;
}

export function inTheWay(path: string): Refusal {
  return new Refusal(`${path} is there already, and nothing is ever overwritten. Choose another name.`);
}

/** `make` is given a path that is not there yet, and may put other files beside it. */
export async function writeWhole<T>(path: string, make: (draft: string) => Promise<T>): Promise<T> {
  await refuseIrreplaceable(path);
  return withDraft(path, async (folder) => {
    const draft = join(folder, 'whole');
    await mkdir(folder);
    try {
      const result = await make(draft);
      await takePlace(draft, path);
      return result;
    } catch (error) {
      const message = userMessage(error)?.replace(new RegExp(`${RegExp.escape(draft)}\\w*`, 'g'), () => path);
      throw message ? new Refusal(message) : error;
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

async function takePlace(draft: string, path: string): Promise<void> {
  if (!(await isVacant(path))) throw inTheWay(path);
  if (existsSync(path)) await rmdir(path);
  if ((await stat(draft)).isFile()) {
    if (!(await publish(draft, path))) throw inTheWay(path);
  } else {
    await syncFolders(draft);
    await moveIntoPlace(draft, path);
  }
  await syncFolder(dirname(path));
}

async function syncFolders(folder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true }))
    if (entry.isDirectory()) await syncFolders(join(folder, entry.name));
  await syncFolder(folder);
}
