// Where a take's results are kept, and the hashes of their inputs, by which they go stale.

import { access, constants, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import schema from '../../../schemas/measurements.schema.json' with { type: 'json' };
import type { Measurements, Result } from '../../common/formats/measurements.ts';
import { TESTS, type TestEntry } from '../../common/measure/index.ts';
import { Refusal } from '../../common/refusal.ts';
import { type Lot, lotFile, readAnnotations, TAKES } from '../lots/index.ts';
import {
  cachePath,
  checker,
  DRAFT_PREFIX,
  oneAtATime,
  readJson,
  replaceFile,
  sha256,
  unlessMissing,
  userMessage,
} from '../system/index.ts';
import { SUPPLIERS } from './parts/suppliers.ts';
import type { Parts } from './specimen.ts';
import type { TestedTake } from './tested-take.ts';

export const checkMeasurements = checker<Measurements>(schema);

export type Inputs = Result['inputs'];

/** Raise this when the same inputs would give another result. */
const METHODS_VERSION = 5;

/** In the registry's order. A damaged file counts as none, since it can all be measured again. */
export async function readResults(lot: Lot, take: string): Promise<Result[]> {
  const results: Result[] = [];
  for (const path of await placesOf(lot, take)) {
    const stored = await unlessMissing(readJson(path, checkMeasurements)).catch((error: unknown) =>
      error instanceof Refusal ? null : Promise.reject(error),
    );
    results.push(...(stored?.results ?? []));
  }
  return inOrder(results);
}

export async function saveResults(lot: Lot, take: string, results: Result[]): Promise<void> {
  const path = (await placesOf(lot, take)).at(-1) as string;
  await oneAtATime(path, async () => {
    await replaceFile(path, formatResults(inOrder([...(await readResults(lot, take)), ...results])));
  });
}

/** A line for each result, since a plot laid out a number to a line would run to thousands. */
export function formatResults(results: Result[]): string {
  const lines = results.map((result) => `  ${JSON.stringify(result)}`);
  return `{"format_version": 1, "results": [\n${lines.join(',\n')}\n]}\n`;
}

/** Beside the take and, where that cannot be written or the take has no folder, then in the cache. */
async function placesOf(lot: Lot, take: string): Promise<string[]> {
  const inLot = await lotFile(lot, `${TAKES}/${take}/tests.json`);
  const isWritable = await access(dirname(inLot), constants.W_OK).then(
    () => true,
    () => false,
  );
  if (isWritable && !lot.bag) return [inLot];
  const inCache = cachePath('tests', `${sha256(inLot).slice(0, 40)}.json`);
  lot.consulted?.add(inCache);
  return [inLot, inCache];
}

function inOrder(results: Result[]): Result[] {
  return TESTS.flatMap(({ id }) => results.findLast((result) => result.id === id) ?? []);
}

/** Tells any test's inputs as they are now, looking at each only once. `stored` is its last result. */
export function inputReader(tested: TestedTake): (test: TestEntry, stored?: Result) => Promise<Inputs> {
  const hashes = new Map<string, Promise<string | null>>();
  const hashOf = (name: string): Promise<string | null> => {
    if (!hashes.has(name)) hashes.set(name, hashInput(tested, name));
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
export async function mediaStamp({ lot, known }: TestedTake): Promise<string> {
  const stamps: unknown[] = [];
  for (const name of ['source', `${TAKES}/${known.name}`]) {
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

async function hashInput(tested: TestedTake, name: string): Promise<string | null> {
  if (name === 'media') return mediaStamp(tested);
  const reading = name === 'take' ? ownFiles(tested) : SUPPLIERS[name as keyof Parts].depends(tested);
  // A file that cannot be read is a state of its own, which ends when the file is mended.
  const state = await reading.catch((error: unknown) => userMessage(error) ?? Promise.reject(error));
  return state === null ? null : sha256(JSON.stringify(state));
}

async function ownFiles({ lot, known }: TestedTake): Promise<unknown> {
  const { keys, matrix, character } = await readAnnotations(lot, known.name);
  return [
    METHODS_VERSION,
    await known.content(),
    keys,
    ...(matrix === 'bt709' ? [matrix] : []),
    ...(character ? [character.sha256] : []),
  ];
}
