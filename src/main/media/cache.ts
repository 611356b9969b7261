// Proxies, strips, posters and what is known of clips: files named by a hash of all that went into them.

import { existsSync } from 'node:fs';
import { readFile, utimes, writeFile } from 'node:fs/promises';
import { Refusal } from '../../common/refusal.ts';
import {
  cachePath,
  createFolderWhole,
  hasCode,
  moveIntoPlace,
  sha256,
  unlessMissing,
  withDraft,
} from '../system/index.ts';
import { makeRoomFor, type Shelf } from './cache-cap.ts';

/** Raise this when the same recipe would give another file. */
const VERSION = 6;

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

/** What `cachedJson` has found already, or null. */
export function knownJson<T>(recipe: unknown): Promise<T | null> {
  const path = entryPath(recipe, 'json');
  return unlessMissing(touch(path).then(() => readJsonEntry<T>(path)));
}

/** The path of a folder that `fill` is asked for once. It too appears whole or not at all. */
export async function cachedFolder(
  shelf: Shelf,
  name: string,
  fill: (draft: string) => Promise<unknown>,
): Promise<string> {
  const folder = cachePath(shelf, name);
  if (await unlessMissing(touch(folder).then(() => true))) return folder;
  await createFolderWhole(folder, fill).catch((error: unknown) => {
    // Another request made it first.
    if (!hasCode(error, 'EEXIST') || !existsSync(folder)) throw error;
  });
  await makeRoomFor(folder);
  return folder;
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
  await makeRoomFor(path);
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
