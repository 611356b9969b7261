// Which lines are meant to hold: the scenery, and the character's that stay from one key to the next.
import {
  type Drawing,
  distance,
  lengthOf,
  neighbours,
  type Point,
  plus,
  type Stroke,
} from '../../../../common/geometry.ts';
import { lowest, mean, sum } from '../../../../common/statistics.ts';
import type { TakeFacts } from '../../scale.ts';
import { moveOf } from '../camera/pan.ts';
import { celOn, changes, type Scene, type Scenery } from '../scene.ts';
import { type Hull, hiddenIn } from '../split/hull.ts';
import { lineOf, Nearby } from './dashes.ts';

/** A change of drawing. */
export interface DrawingChange {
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
const REACH = 8;
const KEY_TO_KEY = 3;
const BETWEEN_KEYS = 6;
const NEAR_SHARE = 0.9;
/** Over fewer changes of drawing, a slow move looks like a hold. */
const SHORTEST_HOLD = 3;
const SHORTEST_UNMARKED_HOLD = 6;
/** Shorter lines, and fewer traced ones, stay where they are by chance. */
const SHORTEST_LINE = 20;
const TRACED_SHARE = 0.25;

export interface Shiver {
  frame: number;
  /** The mean, in the take's pixels. */
  movement: number;
  strokes: StrokeShiver[];
}

interface StrokeShiver {
  stroke: Stroke;
  movement: number;
  /** How much of it was measured. */
  weight: number;
}

export function* sceneryChanges(scenery: Scenery, scene: Scene, take: TakeFacts): Generator<DrawingChange> {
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

export function* characterChanges(scene: Scene, { scale, keys }: TakeFacts): Generator<DrawingChange> {
  const drawingOn = (frame: number): Drawing => celOn(scene, frame).character;
  const carry = (from: number, to: number): Point => moveOf(scene.camera.path, from, to);
  for (const span of keySpans(scene, keys.length > 0 ? SHORTEST_HOLD : SHORTEST_UNMARKED_HOLD)) {
    const [key, ...later] = span as [number, ...number[]];
    let held = drawingOn(key).filter((stroke) => lengthOf(stroke) >= SHORTEST_LINE * scale);
    const isTraced = scene.isPainted || celOn(scene, key).trace;
    const least = isTraced ? TRACED_SHARE * sum(drawingOn(key).map(lengthOf)) : 0;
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

/** How far held lines move in one change of drawing. Null where no held line is to be seen in both drawings. */
export function shiverOf(change: DrawingChange, isTraced: boolean, scale: number): Shiver | null {
  const strokes = (isTraced ? null : pointForPoint(change, scale)) ?? acrossLines(change, scale);
  const weight = sum(strokes.map((each) => each.weight));
  if (weight === 0) return null;
  return {
    frame: change.frame,
    movement: sum(strokes.map((each) => each.movement * each.weight)) / weight,
    strokes,
  };
}

/** Where a vector drawing keeps its strokes and their points, it is known where each point went. */
function pointForPoint(
  { before, after, held, carries }: DrawingChange,
  scale: number,
): StrokeShiver[] | null {
  const earlier = new Map(after.map((stroke, index) => [stroke, before[index]]));
  const strokes: StrokeShiver[] = [];
  for (const stroke of held) {
    const was = earlier.get(stroke);
    if (was?.length !== stroke.length) return null;
    const movement = mean(
      stroke.map((point, index) => distance(point, plus(was[index] as Point, carries[0] as Point))),
    );
    if (movement > REACH * scale) return null;
    strokes.push({ stroke, movement, weight: Math.max(scale, lengthOf(stroke)) });
  }
  return strokes;
}

/** From ink to the nearest like ink, so that it does not matter how either is cut into strokes. */
function acrossLines({ before, held, carries, isHidden }: DrawingChange, scale: number): StrokeShiver[] {
  const ink = new Nearby(
    before.map((stroke) => lineOf(stroke, scale)),
    REACH,
  );
  return held.flatMap((stroke) => {
    const dashes = lineOf(stroke, scale).filter(({ x, y }) => !isHidden(x, y));
    const tries = carries.map(([dx, dy]) =>
      dashes.map(({ x, y, slope }) => ink.gap(x - dx / scale, y - dy / scale, slope)),
    );
    const best = lowest(tries, (gaps) => sum(gaps.map((gap) => Math.min(gap, REACH)))) ?? [];
    const gaps = best.filter(Number.isFinite);
    return gaps.length > 0 ? { stroke, movement: mean(gaps) * scale, weight: gaps.length } : [];
  });
}
