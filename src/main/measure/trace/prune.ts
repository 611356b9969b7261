// Takes out the branches that thinning makes and nobody drew.
import type { Depth } from './depth.ts';
import type { Pixel } from './sheet.ts';
import { type Branch, endsOf, meetingsOf } from './walk.ts';

/** A spur ends within this many pixels of the edge of the line that it leaves. */
const SPUR = 2;

export function dropSpurs(branches: Branch[], depth: Depth): Branch[] {
  const meeting = meetingsOf(branches);
  const count = (pixel: Pixel): number => meeting.get(pixel) as number;
  // The shortest go first, and a fork keeps two branches, so that no piece of ink loses all of its own.
  return branches
    .toSorted((a, b) => a.length - b.length)
    .filter((branch) => {
      const [tip, fork] = endsOf(branch).sort((a, b) => count(a) - count(b));
      const isSpur = count(tip) === 1 && count(fork) > 2 && branch.length - 1 <= depth(fork) + SPUR;
      if (isSpur) meeting.set(fork, count(fork) - 1);
      return !isSpur;
    });
}
