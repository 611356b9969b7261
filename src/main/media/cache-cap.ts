// The one cap on all that Sweatbox caches.
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { sum } from '../../common/statistics.ts';
import {
  cachePath,
  DRAFT_PREFIX,
  moveIntoPlace,
  namesInFolder,
  unlessMissing,
  withDraft,
} from '../system/index.ts';

const DEFAULT_CAP_MB = 4096;
const MINUTE = 60_000;
export const PROXY = 'yuv';

/**
 * The cache's folders, and for how many minutes what is in each is safe after it was last asked for. A strip may be on
 * screen long after that, and an archive open all day.
 */
const SHELVES = { media: 60, stills: 60, tests: 60, catalog: 60, unzipped: 24 * 60, bags: 24 * 60 };
/** A build keeps touching its proxies. */
const PROXY_MINUTES = 1;
/** Listing the cache costs far more than most entries do, so it waits for this share of the cap to be written. */
const SLACK = 1 / 50;

export type Shelf = keyof typeof SHELVES;

interface Held {
  path: string;
  size: number;
  isFolder: boolean;
  idleMinutes: number;
  isProxy: boolean;
  isSpare: boolean;
}

let writtenSinceListing = Infinity;
/** A cached folder never changes. */
const folderSizes = new Map<string, number>();

/** For whoever has just added `path` to the cache. */
export async function makeRoomFor(path: string): Promise<void> {
  writtenSinceListing += (await unlessMissing(measure(path)))?.size ?? 0;
  if (writtenSinceListing >= SLACK * capInBytes()) await pruneCache();
}

/** Removes proxies first, as they are large and only save time, and then whatever was used longest ago. */
export async function pruneCache(cap: number = capInBytes()): Promise<void> {
  writtenSinceListing = 0;
  const held = await listCache();
  let excess = sum(held.map(({ size }) => size)) - cap;
  held.sort((a, b) => Number(b.isProxy) - Number(a.isProxy) || b.idleMinutes - a.idleMinutes);
  for (const { path, size, isFolder } of held.filter(({ isSpare }) => isSpare)) {
    if (excess <= 0) return;
    // A folder is renamed first: half of one would still open, as a shorter take.
    if (isFolder) await unlessMissing(withDraft(path, (draft) => moveIntoPlace(path, draft)));
    else await rm(path, { force: true });
    excess -= size;
  }
}

export async function cacheUse(): Promise<{ bytes: number; cap: number }> {
  return { bytes: sum((await listCache()).map(({ size }) => size)), cap: capInBytes() };
}

export function capInBytes(): number {
  const setting = process.env.SWEATBOX_CACHE_MB || DEFAULT_CAP_MB;
  if (Number(setting) >= 0) return Number(setting) * 2 ** 20;
  throw new Refusal(`SWEATBOX_CACHE_MB is "${setting}". Set it to a number of megabytes, such as 4096.`);
}

async function listCache(): Promise<Held[]> {
  const shelves = Object.entries(SHELVES).map(async ([shelf, safeMinutes]) => {
    const entries = (await namesInFolder(cachePath(shelf))).map(async (name): Promise<Held[]> => {
      const found = name.startsWith(DRAFT_PREFIX)
        ? null
        : await unlessMissing(measure(cachePath(shelf, name)));
      const isProxy = name.endsWith(PROXY);
      return found
        ? [{ ...found, isProxy, isSpare: found.idleMinutes > (isProxy ? PROXY_MINUTES : safeMinutes) }]
        : [];
    });
    return Promise.all(entries);
  });
  return (await Promise.all(shelves)).flat(2);
}

async function measure(path: string): Promise<Omit<Held, 'isProxy' | 'isSpare'>> {
  const stats = await stat(path);
  const isFolder = stats.isDirectory();
  if (isFolder && !folderSizes.has(path)) {
    const names = await readdir(path, { recursive: true });
    folderSizes.set(
      path,
      sum(await Array.fromAsync(names, async (name) => (await stat(join(path, name))).size)),
    );
  }
  return {
    path,
    size: folderSizes.get(path) ?? stats.size,
    isFolder,
    idleMinutes: (Date.now() - stats.mtimeMs) / MINUTE,
  };
}
