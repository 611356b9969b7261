import { glob } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { type Lot, ledgerFile } from '../lots/lot.ts';
import { bagAround } from '../system/bags.ts';
import { realPathOf } from '../system/contain.ts';

/** A script that only records has a ledger and no item.json. Its folder stands as a lot, by its path. */
export async function bareLedgers(folder: string, lots: Set<string>): Promise<Map<string, Lot>> {
  const bare = new Map<string, Lot>();
  if (lots.has(folder)) return bare;
  for (const kind of ['batch', 'shot']) {
    const file = ledgerFile({ item: { title: '', kind } });
    for (const match of (await Array.fromAsync(glob(`{,*/,*/*/}${file}`, { cwd: folder }))).sort()) {
      const path = resolve(folder, match.slice(0, -file.length));
      const isInReach = realPathOf(path) === path && !bagAround(join(path, file));
      if (isInReach && !lots.has(path) && !lots.has(dirname(path)))
        bare.set(path, { path, item: { title: basename(path), kind } });
    }
  }
  return bare;
}
