// The scenery without the character, put together from several drawings.
import { type Box, boxOf, type Point } from '../../../../common/geometry.ts';
import { highest } from '../../../../common/statistics.ts';
import {
  type Dash,
  type DashedLine,
  dashCount,
  Nearby,
  passedAndFailed,
  placeOf,
  segmentsOf,
  stretchesOf,
} from '../lines/dashes.ts';
import { hullOf } from './hull.ts';
import { InkMap, type InkView, isSeen, planeSpeeds, support, type Witness } from './planes.ts';

/** One plane's scenery, where it lies when the camera is at the origin. */
export interface Plate {
  speed: number;
  ink: InkMap;
}

/** In dashes. Lines agree by chance for less. */
export const SHORTEST_STRETCH = 3;
/** Scenery stands apart from the character in at least this share of the drawings that show it. */
const APART_SHARE = 1 / 3;

/** Lines that are nearer than this are of one piece, as in a loose sketch. */
export const SKETCH_GAP = 16;
/** Of its height. A larger figure is drawn with wider gaps. */
const GAP_SHARE = 1 / 16;
const JUNCTION = 4;
/** A piece that is wider than this share of the frame is a layout. */
const WIDEST_CHARACTER = 0.75;
/** In dashes. Less is a blink or a speck. */
const SMALLEST_CHARACTER = 30;

export function platesOf(seen: Witness[]): Plate[] {
  const speeds = planeSpeeds(seen);
  // A first look tells where the character is, and so what it may be hiding.
  const witnesses = seen.map((view) => ({ ...view, hides: hullOf(heldAndMoving(view, speeds, seen)[1], 0) }));
  const sightings = witnesses.map((view) => {
    const dashes = standingApart(...heldAndMoving(view, speeds, witnesses), view.width).flat();
    return { view, dashes, apart: new InkMap(dashes) };
  });

  const plates = new Map(speeds.map((speed): [number, Dash[]] => [speed, []]));
  for (const { view: own, dashes } of sightings)
    for (const dash of dashes) {
      const supports = speeds.map((speed) => support(dash, speed, own, witnesses));
      const best = Math.max(...supports);
      const speed = speeds[supports.indexOf(best)] as number;
      const apart = sightings.filter(({ view, apart }) => isSeen(dash, speed, own, view, apart));
      if (best === 0 || apart.length < Math.max(2, APART_SHARE * (best + 1))) continue;
      plates
        .get(speed)
        ?.push({ ...dash, x: dash.x - speed * own.camera[0], y: dash.y - speed * own.camera[1] });
    }
  return [...plates].flatMap(([speed, dashes]) =>
    dashes.length > 0 ? { speed, ink: new InkMap(dashes) } : [],
  );
}

export function isOnPlate(
  dash: Dash,
  plates: Plate[],
  { camera }: InkView,
  [dx, dy]: Point = [0, 0],
): boolean {
  return plates.some(({ speed, ink }) => ink.has(dash, dx - speed * camera[0], dy - speed * camera[1]));
}

function heldAndMoving(view: Witness, speeds: number[], witnesses: Witness[]): [DashedLine[], DashedLine[]] {
  const holds = (dash: Dash): boolean => speeds.some((speed) => support(dash, speed, view, witnesses) > 0);
  return passedAndFailed(view.lines.flatMap((line) => stretchesOf(line, holds, SHORTEST_STRETCH)));
}

/**
 * Of the lines that hold in one drawing, tells those that stand apart from the character's own still parts. A
 * line that moves ends on the body that it belongs to, as an arm does at the shoulder. It runs on unbroken past
 * scenery that it merely hides.
 */
function standingApart(held: DashedLine[], moving: DashedLine[], width: number): DashedLine[] {
  const ends = new Set(looseEnds(moving).map((end) => [end]));
  const upright = held.filter((line) => !isHorizon(line, width));
  const pieces = segmentsOf([...upright, ...ends], gapFor(moving)).filter(
    (piece) => widthOf(boundsOf(piece)) <= WIDEST_CHARACTER * width,
  );
  const body = pieces.filter((piece) => piece.some((line) => ends.has(line)) || frames(piece, moving));
  if (dashCount([...moving, ...body.flat()]) < SMALLEST_CHARACTER)
    body.push(highest(pieces, dashCount) ?? []);
  const isInside = hullOf([...moving, ...body.flat()], 0);
  const details = pieces.filter((piece) => piece.flat().every(({ x, y }) => isInside(x, y)));
  const character = new Set([...body, ...details].flat());
  return held.filter((line) => !character.has(line));
}

/** The widest gap between the strokes of a figure, of which these lines are the part that moves. */
export function gapFor(moving: DashedLine[]): number {
  if (moving.length === 0) return SKETCH_GAP;
  const { top, bottom } = boundsOf(moving);
  return Math.max(SKETCH_GAP, GAP_SHARE * (bottom - top));
}

/** A long, level line, or a level one that runs out of frame. */
export function isHorizon(line: DashedLine, width: number): boolean {
  const box = boundsOf([line]);
  const runsOut = box.left < JUNCTION || box.right > width - JUNCTION;
  return box.bottom - box.top < widthOf(box) / 6 && (runsOut || widthOf(box) > width / 3);
}

function looseEnds(lines: DashedLine[]): Dash[] {
  const nearby = new Nearby(lines, JUNCTION);
  const isLoose = (tip: DashedLine): boolean => {
    const { x, y } = tip[0] as Dash;
    return nearby.within(x, y).every((dash) => tip.includes(dash));
  };
  const tips = lines.flatMap((line) => [line.slice(0, JUNCTION), line.slice(-JUNCTION).reverse()]);
  return tips.filter(isLoose).map((tip) => tip[0] as Dash);
}

/** As a face does its mouth. */
function frames(piece: DashedLine[], moving: DashedLine[]): boolean {
  if (moving.length === 0 || dashCount(piece) < 3 * dashCount(moving)) return false;
  const [outer, inner] = [boundsOf(piece), boundsOf(moving)];
  return (
    outer.left < inner.left &&
    outer.right > inner.right &&
    outer.top < inner.top &&
    outer.bottom > inner.bottom
  );
}

function boundsOf(lines: DashedLine[]): Box {
  return boxOf(lines.flat().map(placeOf));
}

function widthOf({ left, right }: Box): number {
  return right - left;
}
