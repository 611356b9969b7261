// Which lines are meant to hold: the scenery, and the character's that stay from one key to the next.
import { type Drawing, lengthOf, neighbours, type Point, type Stroke } from '../../../../common/geometry.ts';
import { sum } from '../../../../common/statistics.ts';
import type { TakeFacts } from '../../specimen.ts';
import { moveOf } from '../camera/paths.ts';
import { celOn, changes } from '../exposure.ts';
import type { Hull } from '../split/hull.ts';
import { hiddenIn } from '../split/sight.ts';
import type { Scene, Scenery } from '../types.ts';
import { lineOf } from './dashes.ts';
import { Nearby } from './nearby.ts';

/** A change of drawing. */
export interface Change {
  frame: number;
  before: Drawing;
  after: Drawing;
  /** Which strokes of `after` are meant to hold. */
  held: Stroke[];
  /** Each way in which the camera may have carried them. */
  carries: Point[];
  isHidden: Hull;
}

/** A line that goes farther than this in one change has moved, and is not boiling. */
export const REACH = 8;
const KEY_TO_KEY = 3;
const BETWEEN_KEYS = 6;
const NEAR_SHARE = 0.9;
/** Over fewer changes of drawing, a slow move looks like a hold. */
const SHORTEST_HOLD = 3;
const SHORTEST_UNMARKED_HOLD = 6;
/** Shorter lines, and fewer traced ones, stay where they are by chance. */
const SHORTEST_LINE = 20;
const TRACED_SHARE = 0.25;

export function* sceneryChanges(scenery: Scenery, scene: Scene, take: TakeFacts): Generator<Change> {
  const drawingOn = (frame: number): Drawing =>
    scenery.drawings[scenery.exposure[frame] as number] as Drawing;
  for (const [from, frame] of neighbours(changes(scenery.exposure))) {
    const [earlier, later] = [hiddenIn(celOn(scene, from), take), hiddenIn(celOn(scene, frame), take)];
    yield {
      frame,
      before: drawingOn(from),
      after: drawingOn(frame),
      held: drawingOn(frame),
      carries: scenery.planes.map((path) => moveOf(path, from, frame)),
      isHidden: (x, y) => earlier(x, y) || later(x, y),
    };
  }
}

/** An object of a vector take that is mostly away from where it began, such as a bird, is not meant to hold. */
export function isAnimated({ drawings }: Scenery, scale: number): boolean {
  const [first = [], ...rest] = drawings.filter((drawing) => drawing.length > 0);
  const isNear = nearness(first, REACH, scale);
  return (
    rest.filter((drawing) => drawing.some((stroke) => !isNear(stroke, [0, 0]))).length > drawings.length / 2
  );
}

export function* characterChanges(scene: Scene, { scale, keys }: TakeFacts): Generator<Change> {
  const drawingOn = (frame: number): Drawing => celOn(scene, frame).character;
  const carry = (from: number, to: number): Point => moveOf(scene.camera.path, from, to);
  for (const span of keySpans(scene, keys.length > 0 ? SHORTEST_HOLD : SHORTEST_UNMARKED_HOLD)) {
    const [key, ...later] = span as [number, ...number[]];
    let held = drawingOn(key).filter((stroke) => lengthOf(stroke) >= SHORTEST_LINE * scale);
    const least = celOn(scene, key).trace ? TRACED_SHARE * sum(drawingOn(key).map(lengthOf)) : 0;
    const isEnough = (): boolean => sum(held.map(lengthOf)) > least;
    for (const [index, frame] of later.toReversed().entries()) {
      if (!isEnough()) break;
      const isNear = nearness(drawingOn(frame), index === 0 ? KEY_TO_KEY : BETWEEN_KEYS, scale);
      held = held.filter((stroke) => isNear(stroke, carry(key, frame)));
    }
    if (!isEnough()) continue;
    const isHeld = nearness(held, BETWEEN_KEYS, scale);
    const steps = neighbours(span).map(([from, frame]) => {
      const after = drawingOn(frame);
      return {
        frame,
        before: drawingOn(from),
        after,
        held: after.filter((stroke) => isHeld(stroke, carry(frame, key))),
        carries: [carry(from, frame)],
        isHidden: () => false,
      };
    });
    // A line that is another shape on some in-between only happened to lie near the key's.
    if (steps.every((step) => step.held.length > 0)) yield* steps;
  }
}

/** The frames that show a new drawing, from each key to the next that is far enough on. */
function keySpans({ exposure, keys }: Scene, shortest: number): number[][] {
  const drawn = changes(exposure);
  const marked = new Set(keys);
  const spans: number[][] = [[]];
  for (const [index, frame] of drawn.entries()) {
    const span = spans.at(-1) as number[];
    const shownOn = Array.from(
      { length: (drawn[index + 1] ?? exposure.length) - frame },
      (_, at) => frame + at,
    );
    const canEnd = span.push(frame) > shortest && drawn.length - index > shortest;
    if (canEnd && shownOn.some((each) => marked.has(each))) spans.push([frame]);
  }
  return spans;
}

function nearness(drawing: Drawing, reach: number, scale: number): (stroke: Stroke, by: Point) => boolean {
  const ink = new Nearby(
    drawing.map((stroke) => lineOf(stroke, scale)),
    reach,
  );
  return (stroke, [dx, dy]) => {
    const line = lineOf(stroke, scale);
    const near = line.filter(({ x, y }) => ink.gap(x + dx / scale, y + dy / scale) <= reach);
    return near.length >= NEAR_SHARE * line.length;
  };
}
