import { glob, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import { readSmallFile } from '../../system/json.ts';

export interface ReturnedFile {
  /** What messages call it. */
  name: string;
  bytes: Buffer;
}

/** A file, or the answers in a folder packet. */
export async function returnedAt(path: string): Promise<ReturnedFile[]> {
  const names = (await stat(path)).isDirectory()
    ? await Array.fromAsync(glob('{.,shot-*}/answer.json', { cwd: path }), (name) => join(path, name))
    : [path];
  if (names.length === 0)
    throw new Refusal(`${path} has no answer.json yet. Its README.md says how to write one.`);
  return Promise.all(names.sort().map(async (name) => ({ name, bytes: await readSmallFile(name) })));
}
