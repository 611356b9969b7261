import type { TakeRole } from '../../../common/strip.ts';
import { type Desk, seekOwnFrame, takeIn, useOwnFrame } from '../desk/index.ts';

/** In the tested take's own frames. */
export interface Playhead {
  frame: number;
  seek: (frame: number) => void;
}

/** The panel that shows the tested take, once it is up. Beside a draft or new holds it is the old one's. */
export function testedRole({ shown, pair, isStale }: Desk): TakeRole | undefined {
  if (!shown || isStale) return undefined;
  return takeIn(shown, 'after') === pair.after ? 'after' : 'before';
}

export function seekTested(desk: Desk, frame: number): void {
  const role = testedRole(desk);
  if (role && desk.shown) seekOwnFrame(desk.controls, desk.shown, role, frame);
}

export function usePlayhead(desk: Desk): Playhead {
  const frame = useOwnFrame(desk, testedRole(desk) ?? 'after', 'playhead');
  return { frame, seek: (to) => seekTested(desk, to) };
}
