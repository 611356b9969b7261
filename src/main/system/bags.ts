// An archive is a BagIt bag, and one changed byte makes it invalid. So no write may land in one.
import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { realPathOfPlanned } from './paths.ts';

export const BAG_DECLARATION = 'bagit.txt';
export const PAYLOAD = 'data';

export function isBag(folder: string): boolean {
  return existsSync(join(folder, BAG_DECLARATION));
}

export function isZip(path: string): boolean {
  return /\.zip$/i.test(path) && Boolean(statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** For a path that should be a folder of lots. The system's own words for a file there would puzzle. */
export function refuseFileForFolder(path: string): void {
  if (isZip(path))
    throw new Refusal(`${path} is a zip. Open it in the studio, or restore it.`, {
      inTerminal: 'Use "sweatbox archive restore".',
    });
  if (statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new Refusal(`${path} is a file. Give a lot's folder, or a folder of lots.`);
}

/** The nearest bag that holds `path`, which must be absolute and free of links. */
export function bagAround(path: string): string | undefined {
  const parent = dirname(path);
  if (parent === path) return undefined;
  return isBag(parent) ? parent : bagAround(parent);
}

export function refuseWriteInBag(path: string): void {
  const bag = bagAround(realPathOfPlanned(resolve(path)));
  if (bag)
    throw new Refusal(`${bag} is an archive, so nothing in it can change. Restore it, and work on that.`);
}
