import { extname, join, resolve } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import type { Lot } from '../lots/index.ts';
import { isInside, realPathOfPlanned } from '../system/index.ts';

const KEPT_AS_RECORDED = ['takes', 'source'];

/** Other tools know a file by it, as do Sweatbox's own readers. It also keeps a slip from replacing another kind of file. */
export function requireExtension(given: string, extension: string): void {
  if (extname(given).toLowerCase() === extension) return;
  throw new Refusal(`${given}: other tools will know it by its name. End that with ${extension}.`);
}

/** The whole path of a file to export. */
export function destination(given: string, extension: string, lots: Lot[]): string {
  requireExtension(given, extension);
  const path = resolve(given);
  const real = realPathOfPlanned(path);
  if (!lots.some((lot) => KEPT_AS_RECORDED.some((folder) => isInside(join(lot.path, folder), real))))
    return path;
  throw new Refusal(`${given} is among a lot's own media, which never changes. Export to another folder.`);
}
