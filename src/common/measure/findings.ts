// What a take's tests come to, in an animator's words: the few things to fix first, and what was not looked at.
import type { Result } from '../formats/measurements.ts';
import { mendIn } from './mend.ts';
import { findTest } from './registry.ts';
import { isMeasured, type ShownResult } from './tests.ts';

/** The tests without which nothing can be said of a take's motion, and what each looks at. */
const ESSENTIAL = { L1: 'timing', M3: 'pose', M4: 'foot slide' };

export const MOST_FINDINGS = 3;

/** The failures, and any advice, with the most pressing first. */
export function findingsAmong<Row extends ShownResult>(results: Row[]): Row[] {
  const isOutOfStep = results.some((result) => mendIn(result));
  const rank = ({ id, is_constraint }: Row): number => {
    const group = findTest(id)?.group;
    if (group === 'guards') return 0;
    if (id === 'L1') return 1;
    if (is_constraint) return 2;
    // A take that is only out of step is off its pose and its path for that reason.
    if (group === 'footage') return isOutOfStep ? 5 : 3;
    return group === 'motion' ? 4 : group === 'records' ? 7 : 6;
  };
  return results
    .filter(({ status, details }) => status === 'fail' || details.headline)
    .sort((a, b) => rank(a) - rank(b));
}

/** "The head jumps off its arc on frames 6 to 9." `firstNumber` is the number of the take's first frame. */
export function describeFinding(result: Result, firstNumber: number): string {
  if (typeof result.details.headline === 'string') return result.details.headline;
  const fault = findTest(result.id)?.fault;
  if (!fault) return result.summary;
  const [first, last] = faultyFrames(result).map((frame) => firstNumber + frame);
  if (first === undefined) return `${fault}.`;
  return `${fault} on ${first === last ? `frame ${first}` : `frames ${first} to ${last}`}.`;
}

/** The first and last of the run round the worst frame in which the plot is outside its bar. */
function faultyFrames({ plot, worst_frame: worst }: Result): number[] {
  if (worst === null) return [];
  const { points = [], bar: { min = -Infinity, max = Infinity } = {} } = plot ?? {};
  const isOut = (at: number): boolean => {
    const figure = points[at]?.[1];
    return figure !== undefined && (figure < min || figure > max);
  };
  let first = points.findIndex(([frame]) => frame === worst);
  if (!isOut(first)) return [worst, worst];
  let last = first;
  while (isOut(first - 1)) first--;
  while (isOut(last + 1)) last++;
  return [points[first]?.[0] ?? worst, points[last]?.[0] ?? worst];
}

/** What the essential tests did not look at, each with its result if it has one. */
export function uncheckedAmong<Row extends Pick<Result, 'id' | 'status' | 'plot'>>(
  results: Row[],
): { what: string; result: Row | undefined }[] {
  return Object.entries(ESSENTIAL).flatMap(([id, what]) => {
    const result = results.find((each) => each.id === id);
    return result && (isMeasured(result) || result.plot) ? [] : { what, result };
  });
}
