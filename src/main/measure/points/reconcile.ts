// One place for a point, from where the forward and the backward sweep found it.
import type { PointKind } from '../../../common/formats/marks.ts';
import { between, distance, type Point } from '../../../common/geometry.ts';
import type { Trail } from './sweep.ts';

/** In working pixels. A joint on a straight limb has no exact place, and no test needs one. */
export const AGREEMENT: Record<PointKind, number> = { foot: 6, head: 6, joint: 10 };
const WORST_COST = 0.3;
/** A point that was followed from one side only has nothing to be checked against. */
const WORST_WEAR = 0.25;

export interface Settled {
  at: Point;
  isDoubtful: boolean;
}

export function reconcile(kind: PointKind, forward?: Trail, backward?: Trail): Settled | null {
  if (!forward || !backward) {
    const only = forward ?? backward;
    return only ? { at: only.at, isDoubtful: only.wear > WORST_WEAR } : null;
  }
  const surer = forward.wear <= backward.wear ? forward : backward;
  if (surer.age === 0) return { at: surer.at, isDoubtful: false };
  if (distance(forward.at, backward.at) > AGREEMENT[kind]) return { at: surer.at, isDoubtful: true };
  return {
    at: between(forward.at, backward.at, forward.wear / (forward.wear + backward.wear) || 0),
    isDoubtful: Math.min(forward.cost, backward.cost) > WORST_COST,
  };
}
