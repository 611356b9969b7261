// What a tap or a drag points at. It needs only the two files that its result cites, so it can be done again.

import type { PinGuide } from '../../../common/formats/pin-guide.ts';
import type { Target } from '../../../common/formats/pin-targets.ts';
import type { PinFault, ResolvedPoint, TargetRef } from '../../../common/formats/target-resolution.ts';
import { between, type Drawing, distance, minus, neighbours, type Point } from '../../../common/geometry.ts';
import { type Gesture, pointIn, sharesOf } from '../../../common/review/critic-marks.ts';
import { highest } from '../../../common/statistics.ts';
import { tidy } from './guide.ts';

/** Raise this when the same pin on the same targets would resolve otherwise. */
export const RESOLVER_VERSION = 'sweatbox-pins/1';
/** In pixels of the viewport: half the width of a fingertip. */
const REACH = 22;
/** A joint lies on or among lines, and says more than they do. This near, it comes before them. */
const JOINT_REACH = 10;

export function resolvePin(
  { at, to }: Gesture,
  guide: PinGuide,
  targets: Target[],
): ResolvedPoint[] | PinFault {
  const start = pointIn(guide.panel, at as Point);
  const end = to && pointIn(guide.panel, to);
  const isOutside = (point: Point): boolean =>
    sharesOf(guide.shown, point).some((share) => share < -1e-4 || share > 1 + 1e-4);
  if (isOutside(start) || (end && isOutside(end))) return 'outside_picture';
  const ofKind = (kind: TargetRef['kind']): TargetRef | undefined =>
    targets.find(({ ref }) => ref.kind === kind)?.ref;
  const targetAt = (point: Point): TargetRef | undefined => nearest(targets, point) ?? ofKind('picture');
  const resolved = (role: ResolvedPoint['role'], target: TargetRef, [x, y]: Point): ResolvedPoint => {
    const within = (length: number, side: number): number => tidy(Math.min(Math.max(0, length), side - 1));
    return {
      role,
      target,
      point: { x: within(x, guide.viewport.width), y: within(y, guide.viewport.height) },
    };
  };

  const target = targetAt(start);
  if (!target) return 'nothing_near';
  if (!end) return [resolved('target', target, start)];
  return [
    resolved('from', target, start),
    resolved('to', targetAt(end) ?? (ofKind('paper') as TargetRef), end),
  ];
}

function nearest(targets: Target[], point: Point): TargetRef | undefined {
  const near = targets
    .map(({ ref, lines }) => ({
      ref,
      gap: ref.kind === 'subject' && encloses(lines, point) ? 0 : gapBetween(lines, point),
    }))
    .filter(({ gap }) => gap <= REACH);
  const joints = near.filter(({ ref, gap }) => ref.kind === 'joint' && gap <= JOINT_REACH);
  return highest(joints.length > 0 ? joints : near, ({ gap }) => -gap)?.ref;
}

function gapBetween(lines: Drawing, point: Point): number {
  let least = Infinity;
  for (const line of lines) {
    for (const [index, b] of line.entries()) {
      const a = line[index - 1] ?? b;
      const [along, out] = [minus(b, a), minus(point, a)];
      const share = (out[0] * along[0] + out[1] * along[1]) / (distance(along) ** 2 || 1);
      least = Math.min(least, distance(point, between(a, b, Math.min(1, Math.max(0, share)))));
    }
  }
  return least;
}

/** From inside, a ray crosses the outlines an odd number of times. */
function encloses(outlines: Drawing, [x, y]: Point): boolean {
  const crossed = outlines
    .flatMap((outline) => neighbours(outline))
    .filter(([a, b]) => a[1] > y !== b[1] > y && between(a, b, (y - a[1]) / (b[1] - a[1]))[0] > x);
  return crossed.length % 2 === 1;
}
