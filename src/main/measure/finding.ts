// What a test returns. The registry adds the id and the unit.
import type { Bar, Need, Result } from '../../common/formats/measurements.ts';

export interface Measured extends Pick<Result, 'summary' | 'warnings' | 'plot' | 'overlay' | 'doodles'> {
  status: 'pass' | 'fail';
  value: number;
  /** Where it is not the registry's. */
  bar?: Bar;
  worst_frame?: number;
  details?: Result['details'];
}

/** Why there is nothing to measure. */
export interface Lack extends Pick<Result, 'summary' | 'needs' | 'plot' | 'overlay'> {
  status: 'not_run' | 'not_applicable';
  details?: Result['details'];
  /** With a plot, where a test that cannot judge the take still has advice. */
  worst_frame?: number;
  /** The take has no points at all, as against some that cannot be used. */
  isUnmarked?: true;
  /** Something went wrong, which may not go wrong the next time. */
  isFailure?: true;
}

export type Finding = Measured | Lack;

export const LOOSE: Lack = notApplicable(
  'The footage is marked as a loose reference, so it cannot tell how the take should move.',
);

export function notRun(summary: string, needs?: Need): Lack {
  return { status: 'not_run', summary, ...(needs && { needs }) };
}

export function notApplicable(summary: string): Lack {
  return { status: 'not_applicable', summary };
}

export function isLack(part: object): part is Lack {
  return 'status' in part && 'summary' in part && String(part.status).startsWith('not_');
}

export function meets(value: number, { min = -Infinity, max = Infinity }: Bar): boolean {
  return value >= min && value <= max;
}

/** The status, value and bar of a finding. `also` is any further condition of passing. */
export function judged(
  value: number,
  bar: Bar,
  also: boolean = true,
): Pick<Measured, 'status' | 'value' | 'bar'> {
  return { status: also && meets(value, bar) ? 'pass' : 'fail', value, bar };
}

/** A bar in pixels, for a take of this scale. */
export function atScale({ max = Infinity }: Bar, scale: number): { max: number } {
  return { max: max * scale };
}
