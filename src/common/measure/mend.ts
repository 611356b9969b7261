// The change to a lot's alignment that would put a take in time with the footage.
import type { Result } from '../formats/measurements.ts';
import { counted } from '../words.ts';

/** `slide` is the take's whole slide afterwards, and `by` the change to it. A trim counts the footage's frames from 0. */
export type Mend =
  | { slide: number; by: number }
  | { slide: number; trim: { start: number; end: number }; first_number: number };

export function mendIn({ details }: Pick<Result, 'details'>): Mend | undefined {
  return details.mend as Mend | undefined;
}

export function describeMend(mend: Mend): string {
  if ('trim' in mend)
    return `Trim the footage to its frames ${mend.first_number + mend.trim.start} to ${mend.first_number + mend.trim.end - 1}`;
  return `Slide it ${counted(Math.abs(mend.by), 'frame')} ${mend.by < 0 ? 'earlier' : 'later'}`;
}
