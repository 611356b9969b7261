import { join, resolve } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import type { Lot } from '../lots/index.ts';
import { isInside, realPathOfPlanned, requireExtension } from '../system/index.ts';

const KEPT_AS_RECORDED = ['takes', 'source'];

/** The whole path of a file to export. */
export function destination(given: string, extension: string, lots: Pick<Lot, 'path'>[]): string {
  requireExtension(given, extension);
  return outsideMedia(given, lots);
}

export function outsideMedia(given: string, lots: Pick<Lot, 'path'>[]): string {
  const path = resolve(given);
  const real = realPathOfPlanned(path);
  if (!lots.some((lot) => KEPT_AS_RECORDED.some((folder) => isInside(join(lot.path, folder), real))))
    return path;
  throw new Refusal(`${given} is among a lot's own media, which never changes. Export to another folder.`);
}
