// Everything under a folder, as files and empty folders.
import { type Stats, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import { isInside, realPathOf } from '../../system/index.ts';

export const MAX_FILES = 1_000_000;

export interface TreeFile {
  name: string;
  size: number;
}

/** Names start from the root, with forward slashes. */
export interface Tree {
  files: TreeFile[];
  emptyFolders: string[];
  /** Each is listed as what it leads to. */
  links: string[];
}

interface TreeOptions {
  signal?: AbortSignal;
  isWanted?: (name: string) => boolean;
}

/** `root` is a real path. A link that leaves it is refused. */
export async function listTree(root: string, { signal, isWanted }: TreeOptions = {}): Promise<Tree> {
  const tree: Tree = { files: [], emptyFolders: [], links: [] };
  let count = 0;
  const visit = async (folder: string, prefix: string, above: string[]): Promise<void> => {
    signal?.throwIfAborted();
    const entries = (await readdir(folder, { withFileTypes: true })).filter(
      ({ name }) => isWanted?.(name) ?? true,
    );
    count += entries.length;
    if (count > MAX_FILES)
      throw new Refusal(
        `${root} holds more than ${MAX_FILES.toLocaleString('en')} files, which is the limit.`,
      );
    if (entries.length === 0 && prefix) tree.emptyFolders.push(prefix.slice(0, -1));
    for (const entry of entries) {
      const [name, place] = [prefix + entry.name, join(folder, entry.name)];
      const path = entry.isSymbolicLink() ? follow(place, root, above) : place;
      if (entry.isSymbolicLink()) tree.links.push(name);
      const stats = look(path);
      if (stats.isDirectory()) await visit(path, `${name}/`, [...above, path]);
      else tree.files.push({ name, size: stats.size });
    }
  };
  await visit(root, '', [root]);
  return tree;
}

function follow(link: string, root: string, above: string[]): string {
  const real = realPathOf(link);
  if (real && isInside(root, real) && !above.includes(real)) return real;
  const where = !real ? 'nowhere' : above.includes(real) ? 'in a circle' : `outside ${root}`;
  throw new Refusal(`${link} is a link that leads ${where}. Replace it with the file itself, or remove it.`);
}

function look(path: string): Stats {
  const stats = statSync(path, { throwIfNoEntry: !path.includes('\ufffd') });
  if (!stats) throw new Refusal(`${path} has a name that is not UTF-8. Rename it.`);
  if (stats.isFile() || stats.isDirectory()) return stats;
  throw new Refusal(`${path} is a pipe, a socket or a device, which no archive can hold. Remove it.`);
}
