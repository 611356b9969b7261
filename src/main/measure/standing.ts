// A take's stored results, set against its inputs, the studio's policy and its parent's results.
import { isDeepStrictEqual } from 'node:util';
import type { Result } from '../../common/formats/measurements.ts';
import {
  type Change,
  findTest,
  isGuard,
  isMeasured,
  type ShownResult,
  type TakeTests,
  type TestEntry,
} from '../../common/measure/index.ts';
import { findKnownTake, type Lot, readPolicy, requireTake } from '../lots/index.ts';
import { type MeasureOptions, subjectOf } from './measure.ts';
import { inputReader, isStale, readResults } from './store.ts';

export type DatedResult = Result & Pick<ShownResult, 'is_stale'>;

/** A difference smaller than this share of the bar is no news. */
const SLIGHT = 0.05;

export async function datedResults(lot: Lot, take: string, options?: MeasureOptions): Promise<DatedResult[]> {
  const results = await readResults(lot, take);
  if (results.length === 0) return [];
  const inputsOf = inputReader(await subjectOf(lot, take, options));
  const date = async (result: Result): Promise<DatedResult> => ({
    ...result,
    is_stale: isStale(result, await inputsOf(findTest(result.id) as TestEntry, result)),
  });
  return Promise.all(results.map(date));
}

export async function takeTests(lot: Lot, take: string, options?: MeasureOptions): Promise<TakeTests> {
  const known = await requireTake(lot, take);
  const parent = await parentOf(lot, take);
  const { constraints, advice } = await readPolicy(lot);
  const earlier = parent === null ? [] : await datedResults(lot, parent, options);
  const results = (await datedResults(lot, known.name, options)).map((result) => ({
    ...result,
    is_constraint: constraints.includes(result.id) && result.status !== 'not_applicable',
    ...(result.status === 'fail' && { advice: advice.filter(({ fault }) => fault === result.id) }),
    parent: compare(
      result,
      earlier.find(({ id }) => id === result.id),
    ),
  }));
  return { take: known.name, parent, results };
}

/** Null too where the parent is no longer in the lot. */
export async function parentOf(lot: Lot, take: string): Promise<string | null> {
  const { parent } = await requireTake(lot, take);
  return parent === null ? null : ((await findKnownTake(lot, parent))?.name ?? null);
}

/** Only figures that were measured alike compare. Critics judged the parent in a round of its own, so theirs never do. */
function compare(now: DatedResult, before: DatedResult | undefined): ShownResult['parent'] {
  if (!before || findTest(now.id)?.group === 'critics') return null;
  if (!isDeepStrictEqual([now.details.basis, now.bar], [before.details.basis, before.bar])) return null;
  if ([now, before].some((result) => result.is_stale || !isMeasured(result))) return null;
  return { status: before.status, value: before.value, plot: before.plot, change: changeOf(now, before) };
}

function changeOf(now: Result, before: Result): Change {
  if (now.status !== before.status) return now.status === 'pass' ? 'better' : 'worse';
  // To move more, or to be less like the footage, is no merit.
  if (isGuard(now.id)) return 'same';
  const { min, max } = now.bar ?? {};
  const gain = merit(now) - merit(before);
  if (Math.abs(gain) <= SLIGHT * Math.abs(min ?? max ?? 0)) return 'same';
  return gain > 0 ? 'better' : 'worse';
}

/** Higher is better. Anywhere within a range is as good as anywhere else. */
function merit({ value, bar: { min, max } = {} }: Result): number {
  const figure = value ?? 0;
  if (min === undefined) return -figure;
  return max === undefined ? figure : Math.min(0, figure - min, max - figure);
}
