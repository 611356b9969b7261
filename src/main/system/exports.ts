// An export is the user's to edit, so a later one replaces only a file that is still as Sweatbox wrote it.
// The studio's home has an empty file named by the hash of each, which also knows one that has been moved.
import { existsSync } from 'node:fs';
import { mkdir, stat, writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { type Contents, type Replacement, replaceFile } from './durable.ts';
import { unlessMissing } from './errors.ts';
import { sha256OfFile } from './hash.ts';
import { homePath } from './places.ts';

const EXPORTED = 'exported';

export function exportFile(
  path: string,
  data: Contents,
  options: Omit<Replacement, 'approve'> = {},
): Promise<void> {
  return replaceFile(path, data, { ...options, approve: (draft) => approveExport(draft, path) });
}

/** Refuses unless the finished `draft` may take the place of `path`, and remembers it as an export. */
export async function approveExport(draft: string, path: string, spare: string[] = []): Promise<void> {
  const hash = await sha256OfFile(draft);
  await refuseEdited(path, [hash, ...spare]);
  await mkdir(homePath(EXPORTED), { recursive: true });
  await writeFile(homePath(EXPORTED, hash), '');
}

/** `spare` has the hashes of other files that would be no loss. */
export async function refuseEdited(path: string, spare: string[] = []): Promise<void> {
  if (await isReplaceable(path, spare)) return;
  throw new Refusal(
    `${path} is there already, and has been edited or was not exported by this studio, so it was left as it is. Move it away, or export under another name.`,
  );
}

export async function isReplaceable(path: string, spare: string[] = []): Promise<boolean> {
  const stats = await unlessMissing(stat(path));
  if (!stats) return true;
  if (stats.isDirectory()) throw new Refusal(`${path}: that is a folder, where a file is needed.`);
  if (!stats.isFile()) return false;
  const hash = await sha256OfFile(path);
  return spare.includes(hash) || existsSync(homePath(EXPORTED, hash));
}

/** Other tools know a file by it, as do Sweatbox's own readers. It also keeps a slip from replacing another kind of file. */
export function requireExtension(given: string, extension: string): void {
  if (extname(given).toLowerCase() === extension) return;
  throw new Refusal(`${given}: other tools will know it by its name. End that with ${extension}.`);
}
