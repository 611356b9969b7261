// What each foot does from one key to the next.
import { neighbours, type Point } from '../../../common/geometry.ts';
import { percentile, range } from '../../../common/statistics.ts';
import type { TakeFacts } from '../specimen.ts';
import type { Footing } from './ground.ts';
import type { Motion } from './types.ts';

export interface Stance {
  foot: string;
  /** The first key. */
  start: number;
  /** Over the ground, on each frame from that key to the next, both included. */
  places: Point[];
  /** It is in about the same place on both keys, and does not leave it between them. */
  isPlanted: boolean;
  /** It never leaves the ground. */
  isDown: boolean;
  drift: number;
  driftWithKeys: number;
}

const PLANTED_WITHIN = 12;
/** A foot that rises this far is in the air, wherever it comes down. A heel that rolls off rises less. */
const LIFTED = 36;
const DOWN_WITHIN = 2;

export function stancesOf(
  { rig, keys, poses }: Motion,
  { groundSpeed, placeOf }: Footing,
  take: TakeFacts,
): Stance[] {
  const wraps = take.isCycle && groundSpeed !== 0;
  const spans = neighbours(wraps ? [...keys, (keys[0] ?? 0) + take.frames] : keys);
  return rig.feet.flatMap((foot) => {
    const ground = percentile(
      poses.flatMap((_, frame) => placeOf(foot, frame)?.[1] ?? []),
      90,
    );
    return spans.flatMap(([start, end]) => {
      const places = Array.from({ length: end - start + 1 }, (_, step) => placeOf(foot, start + step));
      if (!places.every((place) => place !== undefined)) return [];
      const xs = places.map(([x]) => x);
      return {
        foot,
        start,
        places,
        isPlanted:
          Math.abs((xs.at(-1) ?? 0) - (xs[0] ?? 0)) < PLANTED_WITHIN * take.scale &&
          range(places.map(([, y]) => y)) < LIFTED * take.scale,
        isDown: places.every(([, y]) => y > ground - DOWN_WITHIN * take.scale),
        // Fewer than two in-betweens cannot differ among themselves, so the keys must count.
        drift: range(xs.length < 4 ? xs : xs.slice(1, -1)),
        driftWithKeys: range(xs),
      };
    });
  });
}
