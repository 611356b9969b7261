// The camera's steps, from landmarks on several planes. Each landmark moves by its own fixed share of a step.
import {
  boxOf,
  distance,
  dot,
  medianPoint,
  minus,
  neighbours,
  type Point,
  plus,
  scaled,
} from '../../../../common/geometry.ts';
import { highest } from '../../../../common/statistics.ts';

/** Sums over a landmark's life, of products of its own moves and the camera's steps. */
interface History {
  moves: number;
  ownByOwn: number;
  ownByStep: number;
  stepByStep: number;
}

export interface Mover {
  at: Point;
  /** Its latest move. */
  by: Point;
  history: History;
}

export const NO_HISTORY: History = { moves: 0, ownByOwn: 0, ownByStep: 0, stepByStep: 0 };
/** Scenery that pans reaches across this share of the frame. What is narrower is a character on the move. */
const SCENERY_SPAN = 0.6;

const FEWEST_LANDMARKS = 3;
/** In pixels of the small pictures that landmarks are followed in. */
const AGREEMENT = 0.25;
const SLOWEST_STEP = 0.08;
/** A slower plane would magnify its errors too much to tell the step by. */
const SLOWEST_GUIDE = 0.3;
const ONWARD_SHARE = 0.7;

export function stepOf(movers: Mover[], width: number): Point {
  const votes = movers.flatMap(({ by, history }) => {
    const speed = speedOn(history) ?? 0;
    return speed >= SLOWEST_GUIDE ? [scaled(by, 1 / speed)] : [];
  });
  return votes.length >= FEWEST_LANDMARKS ? medianPoint(votes) : firstStep(movers, width);
}

export function recorded({ by, history }: Mover, step: Point): History {
  return {
    moves: history.moves + 1,
    ownByOwn: history.ownByOwn + dot(by, by),
    ownByStep: history.ownByStep + dot(by, step),
    stepByStep: history.stepByStep + dot(step, step),
  };
}

/** Its share of each step. Null if the camera has yet to move, or it does not keep to one share. */
export function speedOn({ moves, ownByOwn, ownByStep, stepByStep }: History): number | null {
  if (stepByStep < AGREEMENT ** 2) return null;
  const speed = ownByStep / stepByStep;
  return ownByOwn - speed * ownByStep <= moves * AGREEMENT ** 2 ? speed : null;
}

/** A pan goes on in the way that it was going. Scenery that jumps or shakes does not. */
export function isSustained(steps: Point[]): boolean {
  const turns = neighbours(steps.filter((step) => distance(step) > SLOWEST_STEP));
  return turns.filter(([a, b]) => dot(a, b) > 0).length > ONWARD_SHARE * turns.length;
}

export function spansFrame(movers: Mover[], width: number): boolean {
  const { left, right } = boxOf(movers.map(({ at }) => at));
  return right - left >= SCENERY_SPAN * width;
}

/** The move that most landmarks across the frame share. */
function firstStep(movers: Mover[], width: number): Point {
  const moved = movers.filter(({ by }) => distance(by) > SLOWEST_STEP);
  const groups = moved
    .map((one) => moved.filter(({ by }) => distance(minus(by, one.by)) < AGREEMENT))
    .filter(
      (group) => group.length >= Math.max(FEWEST_LANDMARKS, moved.length / 8) && spansFrame(group, width),
    );
  const largest = highest(groups, (group) => group.length);
  return largest ? medianPoint(largest.map(({ by }) => by)) : [0, 0];
}

/** Paths: where something is on each frame. */
export function stillPath(frames: number): Point[] {
  return Array.from({ length: frames }, () => [0, 0]);
}

export function fromFirst(path: Point[]): Point[] {
  return path.map((place) => minus(place, path[0] as Point));
}

export function atSpeed(path: Point[], speed: number): Point[] {
  return path.map((place) => scaled(place, speed));
}

/** How far a path has moved on when a cycle comes round: over the join it keeps the pace of its last drawing. */
export function lapOf(path: Point[], lastDrawn: number): Point {
  const before = Math.max(0, 2 * lastDrawn - path.length);
  return plus(moveOf(path, 0, lastDrawn), moveOf(path, before, lastDrawn));
}

export function moveOf(path: Point[], from: number, to: number): Point {
  return minus(path[to] as Point, path[from] as Point);
}

/** The diagonal of the box round the points. */
export function extentOf(points: Point[]): number {
  const { left, top, right, bottom } = boxOf(points);
  return distance([left, top], [right, bottom]);
}
