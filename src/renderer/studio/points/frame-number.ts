import type { Desk } from '../lot/desk.ts';

/** The number by which the animator knows a frame of the new take. */
export function numberOf({ shown }: Desk, frame: number): number {
  return frame + (shown?.strip.exposures.after?.firstNumber ?? 0);
}
