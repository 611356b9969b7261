// The hashes that a result is stored with, and by which it goes stale.
import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Result } from '../../common/formats/measurements.ts';
import type { TestEntry } from '../../common/measure/registry.ts';
import { lotFile } from '../lots/lot.ts';
import { readMarks } from '../lots/takes/marks.ts';
import { digestOf, isOffer } from '../lots/takes/shelf.ts';
import { TAKES } from '../lots/takes/takes.ts';
import { DRAFT_PREFIX } from '../system/drafts.ts';
import { unlessMissing, userMessage } from '../system/errors.ts';
import { sha256 } from '../system/hash.ts';
import type { Parts } from './specimen.ts';
import type { Subject } from './subject.ts';
import { supplierOf } from './suppliers.ts';

export type Inputs = Result['inputs'];

/** Raise this when the same inputs would give another result. */
const METHODS_VERSION = 2;

/** Tells any test's inputs as they are now, looking at each only once. `stored` is its last result. */
export function inputReader(subject: Subject): (test: TestEntry, stored?: Result) => Promise<Inputs> {
  const hashes = new Map<string, Promise<string | null>>();
  const hashOf = (name: string): Promise<string | null> => {
    if (!hashes.has(name)) hashes.set(name, hashInput(subject, name));
    return hashes.get(name) as Promise<string | null>;
  };
  return async ({ uses }, stored) => {
    const names = ['take', ...uses, ...(stored?.inputs.media ? ['media'] : [])];
    return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await hashOf(name)])));
  };
}

/**
 * Media counts by its recorded hashes, which stay the same when a file is damaged or restored. So a test that
 * failed to run also depends on how the files lie on this disk.
 */
export async function mediaStamp({ lot, shelved }: Subject): Promise<string> {
  const stamps: unknown[] = [];
  for (const name of ['source', `${TAKES}/${shelved.name}`]) {
    const folder = await lotFile(lot, name);
    for (const file of ((await unlessMissing(readdir(folder, { recursive: true }))) ?? []).sort()) {
      // The results themselves lie beside the take, and so does their draft.
      if (basename(file) === 'tests.json' || file.includes(DRAFT_PREFIX)) continue;
      const path = join(folder, file);
      lot.consulted?.add(path);
      const found = await unlessMissing(stat(path));
      stamps.push([file, found?.size, found?.ctimeMs]);
    }
  }
  return sha256(JSON.stringify(stamps));
}

/** A result outlasts a move to a machine that lacks the model, doodles or browser that it was measured with. */
export function isStale(result: Result, now: Inputs): boolean {
  return Object.entries(now).some(
    ([name, hash]) => hash !== null && name in result.inputs && hash !== result.inputs[name],
  );
}

async function hashInput(subject: Subject, name: string): Promise<string | null> {
  if (name === 'media') return mediaStamp(subject);
  const reading =
    name === 'take' ? ownFiles(subject) : (await supplierOf(name as keyof Parts)).depends(subject);
  // A file that cannot be read is a state of its own, which ends when the file is mended.
  const state = await reading.catch((error: unknown) => userMessage(error) ?? Promise.reject(error));
  return state === null ? null : sha256(JSON.stringify(state));
}

async function ownFiles({ lot, shelved }: Subject): Promise<unknown> {
  const { keys } = await readMarks(lot, shelved.name);
  return [METHODS_VERSION, isOffer(shelved) ? await digestOf(shelved) : shelved, keys];
}
