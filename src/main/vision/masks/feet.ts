// A figure's low extremities, found from its top and bottom edges alone, so an open outline does as well as a mask.
import { type Drawing, distance, minus, type Point, samplesOf, scaled } from '../../../common/geometry.ts';
import { highest, median } from '../../../common/statistics.ts';
import type { TakeFacts } from '../scale.ts';
import { eachRun, type Silhouette } from './silhouette.ts';

/** For each column of the picture, how far the figure reaches one way. -Infinity where the column is empty. */
type Edge = Float32Array;

export interface Profile {
  /** The greatest y, and the greatest -y. */
  under: Edge;
  over: Edge;
}

/** In heights of the subject, so that no threshold depends on how large it is. */
export interface LowPoints {
  /** Level with the figure's top, over the middle of its upper half, which swinging legs do not move. */
  body: Point;
  feet: Point[];
  /** How far below the body's top the figure reaches, in each of a row of slices about the body. */
  underside: number[];
}

// Lengths here are in heights of the subject too.
/** A notch this narrow is a break in the line, or the open end of a leg. */
const NOTCH = 0.02;
/** A foot hangs this far below whatever joins it to a lower one. */
const PROMINENCE = 0.04;
/** Its place is the middle of what lies this near to its lowest point. */
const SOLE = 0.04;
const UPPER_BODY = 0.5;
const SLICES = { count: 50, width: 0.05 };

/** A foot in one stance. */
export interface Footing {
  onScreen: Point;
  /** From the body, which no move of the camera changes. */
  onBody: Point;
  /** How far the ground moves under the body by the next stance. */
  ground: number;
  before?: Footing;
  after?: Footing;
}

// Speeds are in heights of the subject a second.
/** No foot is followed that moves faster. */
const TOP_SPEED = 2.4;
/** A foot on the ground rises or sinks more slowly than this, which leaves room for the camera to tilt. */
const TILT = 0.4;
/** The ground's speed is taken as steady for this many seconds either way. */
const STEADY = 1;
/** Feet seldom step backwards, so such a step counts as this many times longer. */
const BACKWARDS = 1.5;

export function profileOfMask(silhouette: Silhouette, width: number): Profile {
  const { under, over } = emptyProfile(width);
  const runs: [y: number, left: number, right: number][] = [];
  eachRun(silhouette, (...run) => runs.push(run));
  for (const [y, left, right] of runs) under.fill(y, left, right);
  for (const [y, left, right] of runs.reverse()) over.fill(-y, left, right);
  return { under, over };
}

export function profileOfLines(samples: Point[], width: number): Profile {
  const { under, over } = emptyProfile(width);
  for (const [x, y] of samples) {
    const column = Math.round(x);
    if (y > (under[column] ?? Infinity)) under[column] = y;
    if (-y > (over[column] ?? Infinity)) over[column] = -y;
  }
  return { under, over };
}

/** In standard pixels, from a drawing in the take's own. */
export function profileOfDrawing(drawing: Drawing, { width, scale }: TakeFacts): Profile {
  const standard = (point: Point): Point => scaled(point, 1 / scale);
  const samples = drawing.flatMap((stroke) => samplesOf(stroke.map(standard), 0.25));
  return profileOfLines(samples, Math.round(width / scale));
}

/** Null where there is no figure. `height` is the subject's, in pixels. */
export function lowPointsOf(profile: Profile, height: number): LowPoints | null {
  const notch = Math.max(4, Math.round(NOTCH * height));
  const [under, over] = [bridged(profile.under, notch), bridged(profile.over, notch)];
  const top = Math.max(...over);
  if (top === -Infinity) return null;
  const feet: Point[] = [];
  for (let x = 0; x < under.length; x++) {
    const y = under[x] as number;
    if (y > (under[x - 1] ?? -Infinity) && standsOut(under, x, PROMINENCE * height))
      feet.push([soleOf(under, x, SOLE * height) / height, y / height]);
  }
  const middle = middleOf(over, top - UPPER_BODY * height);
  const edgeOf = (slice: number): number =>
    Math.max(0, Math.round(middle + (slice - SLICES.count / 2) * SLICES.width * height));
  // Slices overlap, so that a leg which is a single line counts much as a broad one does.
  const underside = Array.from({ length: SLICES.count }, (_, slice) =>
    Math.max(UPPER_BODY, (Math.max(...under.subarray(edgeOf(slice), edgeOf(slice + 2))) + top) / height),
  );
  return { body: [middle / height, -top / height], feet, underside };
}

function emptyProfile(width: number): Profile {
  return { under: new Float32Array(width).fill(-Infinity), over: new Float32Array(width).fill(-Infinity) };
}

/** Fills each notch of at most this width, to the level of its shorter side. */
function bridged(edge: Edge, width: number): Edge {
  const filled = edge.slice();
  for (let left = 0; left < edge.length; left++) {
    const level = edge[left] as number;
    if (level <= (edge[left + 1] ?? level)) continue;
    for (let right = left + 2; right <= left + width + 1 && right < edge.length; right++) {
      const bridge = Math.min(level, edge[right] as number);
      for (let x = left + 1; x < right; x++) if (bridge > (filled[x] as number)) filled[x] = bridge;
    }
  }
  return filled;
}

/** The underside rises by `rise` on both sides before it is any lower. Of level tips, the first is taken. */
function standsOut(line: Edge, tip: number, rise: number): boolean {
  const y = line[tip] as number;
  return [-1, 1].every((step) => {
    for (let x = tip + step; (line[x] ?? -Infinity) > y - rise; x += step)
      if ((line[x] as number) > y || (line[x] === y && step < 0)) return false;
    return true;
  });
}

function soleOf(under: Edge, tip: number, depth: number): number {
  const level = (under[tip] as number) - depth;
  let [left, right] = [tip, tip];
  while ((under[left - 1] ?? level) > level) left--;
  while ((under[right] ?? level) > level) right++;
  return left + middleOf(under.subarray(left, right), level);
}

/** The x of the centroid of what reaches beyond `level`. */
function middleOf(edge: Edge, level: number): number {
  let [area, moment] = [0, 0];
  for (let x = 0; x < edge.length; x++) {
    const beyond = Math.max(0, (edge[x] as number) - level);
    area += beyond;
    moment += x * beyond;
  }
  return moment / area;
}

/**
 * Follows each foot from one stance to the next, and finds how the ground passes under the body. The feet of
 * each stance. `interval` is the seconds between stances.
 */
export function trackFeet(stances: (LowPoints | null)[], interval: number): Footing[][] {
  // Once the ground's speed is known, a resting foot is not mistaken for one that swings past it.
  const grounds = groundSteps(linked(stances, interval, []), interval);
  return linked(stances, interval, grounds);
}

/** It is at much the same height in the next stance. */
export function isLevel(foot: Footing, interval: number): foot is Footing & { after: Footing } {
  return foot.after !== undefined && Math.abs(foot.after.onScreen[1] - foot.onScreen[1]) < TILT * interval;
}

/** Links each foot to one in the next stance, the shortest steps over the ground first. */
function linked(stances: (LowPoints | null)[], interval: number, grounds: number[]): Footing[][] {
  const footings = stances.map(
    (stance, index) =>
      stance?.feet.map(
        (foot): Footing => ({
          onScreen: foot,
          onBody: minus(foot, stance.body),
          ground: grounds[index] ?? 0,
        }),
      ) ?? [],
  );
  for (const [index, feet] of footings.entries()) {
    const next = footings[index + 1] ?? [];
    const steps = feet.flatMap((from) => next.map((to) => ({ from, to, length: stepLength(from, to) })));
    for (const { from, to, length } of steps.sort((a, b) => a.length - b.length)) {
      if (!from.after && !to.before && length <= TOP_SPEED * interval) [from.after, to.before] = [to, from];
    }
  }
  return footings;
}

function stepLength(from: Footing, to: Footing): number {
  const across = to.onBody[0] - from.onBody[0] - from.ground;
  // A landed foot is still on screen as the body sinks, and a falling one is still on the body.
  const down = Math.min(Math.abs(to.onScreen[1] - from.onScreen[1]), Math.abs(to.onBody[1] - from.onBody[1]));
  return distance([across * from.ground > 0 ? BACKWARDS * across : across, down]);
}

/** The lowest foot, while it keeps level, is mostly on the ground. */
function groundSteps(footings: Footing[][], interval: number): number[] {
  const steps = footings.map((feet) => {
    const lowest = highest(feet, ({ onScreen }) => onScreen[1]);
    return lowest && isLevel(lowest, interval) ? [lowest.after.onBody[0] - lowest.onBody[0]] : [];
  });
  const reach = Math.ceil(STEADY / interval);
  return steps.map(
    (_, index) => median(steps.slice(Math.max(0, index - reach), index + reach + 1).flat()) || 0,
  );
}
