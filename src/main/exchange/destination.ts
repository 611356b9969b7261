import { extname, join, resolve } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import type { Lot } from '../lots/lot.ts';
import { isInside, realPathOfPlanned } from '../system/contain.ts';

const KEPT_AS_RECORDED = ['takes', 'source'];

/** The whole path of a file to export. Other tools know it by its extension, as do Sweatbox's own readers. */
export function destination(given: string, extension: string, lots: Lot[]): string {
  const path = resolve(given);
  if (extname(path).toLowerCase() !== extension) {
    throw new Refusal(`${given}: other tools will know it by its name. End that with ${extension}.`);
  }
  const real = realPathOfPlanned(path);
  if (!lots.some((lot) => KEPT_AS_RECORDED.some((folder) => isInside(join(lot.path, folder), real))))
    return path;
  throw new Refusal(`${given} is among a lot's own media, which never changes. Export to another folder.`);
}
