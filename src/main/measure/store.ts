// Where a take's results are kept.
import { access, constants } from 'node:fs/promises';
import { dirname } from 'node:path';
import schema from '../../../schemas/measurements.schema.json' with { type: 'json' };
import type { Measurements, Result } from '../../common/formats/measurements.ts';
import { TESTS } from '../../common/measure/registry.ts';
import { Refusal } from '../../common/refusal.ts';
import { type Lot, lotFile } from '../lots/lot.ts';
import { TAKES } from '../lots/takes/takes.ts';
import { oneAtATime } from '../lots/turns.ts';
import { replaceFile } from '../system/durable.ts';
import { unlessMissing } from '../system/errors.ts';
import { sha256 } from '../system/hash.ts';
import { readJson } from '../system/json.ts';
import { cachePath } from '../system/places.ts';
import { checker } from '../system/schema.ts';

export const checkMeasurements = checker<Measurements>(schema);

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
