// What the studio and the command line show of a take's tests.
import type { Result, TestStatus } from '../formats/measurements.ts';
import type { Advice } from '../formats/policy.ts';

export type Change = 'better' | 'worse' | 'same';

export const RESULT_WORDS: Record<TestStatus, string> = {
  fail: 'Fails',
  pass: 'Passes',
  not_run: 'Not run',
  not_applicable: 'Does not apply',
};

export interface ShownResult extends Result {
  /** Something that it was measured from has changed since. */
  is_stale: boolean;
  /** The studio's policy lets it block the take. */
  is_constraint: boolean;
  /** The studio's, where the test fails. */
  advice?: Advice[];
  /** Null unless the parent take was measured too, and neither result is stale. */
  parent: (Pick<Result, 'status' | 'value' | 'plot'> & { change: Change }) | null;
}

export interface TakeTests {
  take: string;
  parent: string | null;
  /** In the registry's order. A test that has never been tried has no row. */
  results: ShownResult[];
}

/** A lot's row in the matrix of lots against tests: its newest take. */
export interface TestRow {
  take: string;
  cells: Pick<ShownResult, 'id' | 'status' | 'value' | 'unit' | 'is_stale'>[];
}

/** Three figures are as many as any test can vouch for. */
export function figure(value: number): string {
  return Number.isInteger(value) || Math.abs(value) >= 100
    ? Math.round(value).toLocaleString('en')
    : String(Number(value.toFixed(Math.abs(value) < 1 ? 3 : Math.abs(value) < 10 ? 2 : 1)));
}

/** "1.95% of width", "3 frames", "0.959". Empty where nothing was measured. */
export function describeValue({ value, unit, bar = {} }: Pick<Result, 'value' | 'unit' | 'bar'>): string {
  if (value === null) return '';
  // A near miss must not be rounded onto its bar.
  const isNearMiss = Object.values(bar).some((end) => end !== value && figure(end) === figure(value));
  const shown = isNearMiss ? String(Number(value.toPrecision(5))) : figure(value);
  if (unit.startsWith('%')) return shown + unit;
  if (['score', 'probability', 'recall'].includes(unit)) return shown;
  return `${shown} ${value === 1 ? unit.replace(/s$/, '') : unit}`;
}

/** "at most 2", "5 to 16", "at least 70%". */
export function describeBar({
  bar: { min, max } = {},
  unit = '',
}: Partial<Pick<Result, 'bar' | 'unit'>>): string {
  const sign = unit.startsWith('%') ? '%' : '';
  if (min === undefined) return max === undefined ? '' : `at most ${figure(max)}${sign}`;
  return (max === undefined ? `at least ${figure(min)}` : `${figure(min)} to ${figure(max)}`) + sign;
}

export function isMeasured({ status }: Pick<Result, 'status'>): boolean {
  return status === 'pass' || status === 'fail';
}
