// Someone who archives a folder may go on to delete it, so they are told what else it holds.
import { realpathSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isInside } from '../../system/contain.ts';
import { isLitter } from '../bag/names.ts';
import type { Plan } from './plan.ts';

/** Paths in `folders` with nothing in the archive. A folder stands for all that it holds. */
export async function leftOut(folders: string[], plan: Plan, archive: string): Promise<string[]> {
  const taken = [...plan.lots.map(({ path }) => path), ...plan.carried].map((name) => join(plan.root, name));
  const visit = async (path: string, within: string[]): Promise<string[]> => {
    if (path === archive || within.includes(path)) return [];
    if (within.length === 0) return [path];
    const names = (await readdir(path)).filter((name) => !name.startsWith('.') && !isLitter(name));
    const inner = names.sort().map((name) => join(path, name));
    const found = await Promise.all(
      inner.map((each) =>
        visit(
          each,
          within.filter((one) => isInside(each, one)),
        ),
      ),
    );
    return found.flat();
  };
  const found: string[] = [];
  for (const folder of folders.map((each) => realpathSync(each)))
    found.push(
      ...(await visit(
        folder,
        taken.filter((one) => isInside(folder, one)),
      )),
    );
  return [...new Set(found)];
}
