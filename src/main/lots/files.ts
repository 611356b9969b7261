// Reading and writing a lot's files. An operation reads through a snapshot, so it sees each file once.

import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import {
  type Check,
  namesInFolder,
  oneAtATime,
  parseJson,
  pathInside,
  readSmallFile,
  replaceFile,
  sha256,
  unlessMissing,
  writeOnce,
} from '../system/index.ts';
import type { Lot } from './lot.ts';

/** A JSON file of a lot, with the hash by which other files cite it. */
export interface Hashed<T> {
  /** Relative to the lot, with forward slashes. */
  file: string;
  sha256: string;
  record: T;
}

/**
 * The lot for the length of one operation. Each file is read when a step first asks for it, and every later step
 * is given the same answer, which none may alter. It sees its own writes and nobody else's, so do not keep it.
 */
export function snapshotOf(lot: Lot): Lot {
  return lot.reads ? lot : { ...lot, reads: new Map() };
}

/** The lot as it is on the disk from moment to moment. */
export function withoutSnapshot({ reads: _, ...lot }: Lot): Lot {
  return lot;
}

/** `key` is the file's name, or a folder's with a slash after it. */
export function readOnce<T>(lot: Lot, key: string, read: () => Promise<T>): Promise<T> {
  const reading = lot.reads?.get(key) ?? read();
  lot.reads?.set(key, reading);
  return reading as Promise<T>;
}

/** Runs `change` under a lock, the lot's unless another is named. Nothing read before the lock is used within it. */
export function lockLot<T>(lot: Lot, change: (lot: Lot) => Promise<T>, lock: string = lot.path): Promise<T> {
  return oneAtATime(lock, () => change(withoutSnapshot(lot))).finally(() => lot.reads?.clear());
}

/** The one way to a lot's files: lots come from other people, and their links must not be followed out. */
export function lotFile(lot: Lot, file: string): Promise<string> {
  lot.consulted?.add(join(lot.path, file));
  return pathInside(lot.path, file);
}

export function readRecord<T>(lot: Lot, file: string, check: Check<T>): Promise<Hashed<T> | null> {
  return readOnce(lot, file, async () => {
    const path = await lotFile(lot, file);
    const bytes = await unlessMissing(readSmallFile(path));
    return bytes && { file, sha256: sha256(bytes), record: parseJson(bytes, path, check) };
  });
}

/** The names in one of a lot's folders, without hidden ones such as drafts. */
export async function namesIn(lot: Lot, folder: string): Promise<string[]> {
  const names = await readOnce(lot, `${folder}/`, async () => namesInFolder(await lotFile(lot, folder)));
  return names.filter((name) => !name.startsWith('.')).sort();
}

/** Writes a file that never changes. Resolves to false, touching nothing, when it is already there. */
export async function addFile(
  lot: Lot,
  file: string,
  data: string | Buffer,
  mode?: number,
): Promise<boolean> {
  return writeOnce(await lotFile(lot, file), data, mode).finally(() => forget(lot, file));
}

export async function saveFile(lot: Lot, file: string, text: string): Promise<void> {
  await replaceFile(await lotFile(lot, file), text).finally(() => forget(lot, file));
}

export async function removeFile(lot: Lot, file: string): Promise<void> {
  await rm(await lotFile(lot, file), { force: true }).finally(() => forget(lot, file));
}

/** Stops git from changing line ends in a folder of hashed files. */
export async function keepBytesInGit(lot: Lot, folder: string): Promise<void> {
  await addFile(lot, `${folder}/.gitattributes`, '* -text\n', 0o644);
}

export function requireEditable({ path, canEdit }: Lot): void {
  if (!canEdit) throw new Refusal(`${path} was made by another tool, so its records are not changed.`);
}

function forget({ reads }: Lot, file: string): void {
  reads?.delete(file);
  reads?.delete(`${dirname(file)}/`);
}
