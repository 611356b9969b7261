import type { Clip } from '../clip.ts';
import { pictureOnFrame } from '../strips/schedule.ts';

/**
 * The same pictures with other holds. `timing` gives the clip's frame for each new frame, and never goes
 * back. The sound is left out, since it would no longer fit.
 */
export function retimed(clip: Clip, timing: number[] | undefined): Clip {
  if (!timing) return clip;
  const starts: number[] = [];
  for (const [frame, own] of timing.entries()) {
    const picture = pictureOnFrame(clip.starts, own);
    while (starts.length <= picture) starts.push(frame);
  }
  const keys = clip.keys.map((key) => timing.indexOf(key)).filter((frame) => frame >= 0);
  return { ...clip, starts, frames: timing.length, keys, hasSound: false, isRetimed: true };
}
