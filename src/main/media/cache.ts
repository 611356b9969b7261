// Proxies, strips, posters and what is known of clips: files named by a hash of all that went into them.

import { readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { sum } from '../../common/statistics.ts';
import {
  cachePath,
  DRAFT_PREFIX,
  moveIntoPlace,
  namesInFolder,
  sha256,
  unlessMissing,
  withDraft,
} from '../system/index.ts';

/** Raise this when the same recipe would give another file. */
const VERSION = 6;
const DEFAULT_CAP_MB = 4096;
const MINUTE = 60_000;
export const PROXY = 'yuv';

export interface Entry<T> {
  path: string;
  /** What the file holds, or null if it is not whole. */
  read: (path: string) => Promise<T | null>;
  make: (draft: string) => Promise<unknown>;
}

const making = new Map<string, Promise<unknown>>();

export function entryPath(recipe: unknown, extension: string): string {
  return cachePath('media', `${sha256(JSON.stringify([VERSION, recipe])).slice(0, 40)}.${extension}`);
}

/**
 * Reads an entry, making it first if need be. It appears whole or not at all, so processes can share the
 * cache. Callers in one process take turns, so that one's cancelling never fails another.
 */
export async function cached<T>(entry: Entry<T>, signal?: AbortSignal): Promise<T> {
  signal?.throwIfAborted();
  for (let other = making.get(entry.path); other; other = making.get(entry.path))
    await settled(other, signal);
  const turn = readOrMake(entry).finally(() => making.delete(entry.path));
  making.set(entry.path, turn);
  return turn;
}

export function cachedJson<T>(recipe: unknown, find: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const make = async (draft: string): Promise<void> => writeFile(draft, JSON.stringify(await find()));
  return cached<T>({ path: entryPath(recipe, 'json'), read: readJsonEntry, make }, signal);
}

export async function readJsonEntry<T>(path: string): Promise<T | null> {
  const text = await readFile(path, 'utf8');
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Marks an entry as in use. */
export async function touch(path: string): Promise<void> {
  await utimes(path, new Date(), new Date());
}

async function readOrMake<T>({ path, read, make }: Entry<T>): Promise<T> {
  const found = await unlessMissing(touch(path).then(() => read(path)));
  if (found !== null) return found;
  await withDraft(path, async (draft) => {
    await make(draft);
    await moveIntoPlace(draft, path);
  });
  const made = await read(path);
  if (made === null) throw new Refusal(`${path} was not written whole. Check that its disk has room.`);
  await pruneCache();
  return made;
}

function settled(other: Promise<unknown>, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const cancel = (): void => reject(signal?.reason);
  signal?.addEventListener('abort', cancel);
  other.then(
    () => resolve(),
    () => resolve(),
  );
  return promise.finally(() => signal?.removeEventListener('abort', cancel));
}

/**
 * Brings the cache under its cap: proxies first, as they are large and only save time, then whatever was
 * used longest ago. A build keeps touching its proxies; a strip may be on screen long after it was asked for.
 */
export async function pruneCache(): Promise<void> {
  const files = await listCache();
  let excess = sum(files.map(({ size }) => size)) - capInBytes();
  files.sort((a, b) => Number(b.isProxy) - Number(a.isProxy) || b.idle - a.idle);
  for (const { name, size, idle, isProxy } of files) {
    const isSpare = !name.startsWith(DRAFT_PREFIX) && excess > 0 && idle > (isProxy ? 1 : 60) * MINUTE;
    if (!isSpare) continue;
    await rm(cachePath('media', name), { force: true });
    excess -= size;
  }
}

async function listCache(): Promise<{ name: string; size: number; idle: number; isProxy: boolean }[]> {
  const folder = cachePath('media');
  const files = (await namesInFolder(folder)).map(async (name) => {
    const stats = await unlessMissing(stat(join(folder, name)));
    if (!stats?.isFile()) return [];
    return { name, size: stats.size, idle: Date.now() - stats.mtimeMs, isProxy: name.endsWith(PROXY) };
  });
  return (await Promise.all(files)).flat();
}

export function capInBytes(): number {
  const setting = process.env.SWEATBOX_CACHE_MB || DEFAULT_CAP_MB;
  if (Number(setting) >= 0) return Number(setting) * 2 ** 20;
  throw new Refusal(`SWEATBOX_CACHE_MB is "${setting}". Set it to a number of megabytes, such as 4096.`);
}
