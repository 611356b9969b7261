// Of the lines that hold in one drawing, tells those that stand apart from the character's own still parts.
import { type Box, boxOf } from '../../../../common/geometry.ts';
import { highest } from '../../../../common/statistics.ts';
import { type Dash, dashCount, type Line, placeOf } from '../lines/dashes.ts';
import { Nearby, piecesOf } from '../lines/nearby.ts';
import { hullOf } from './hull.ts';

/** Lines that are nearer than this are of one piece, as in a loose sketch. */
export const SKETCH_GAP = 16;
/** Of its height. A larger figure is drawn with wider gaps. */
const GAP_SHARE = 1 / 16;
const JUNCTION = 4;
/** A piece that is wider than this share of the frame is a layout. */
const WIDEST_CHARACTER = 0.75;
/** In dashes. Less is a blink or a speck. */
const SMALLEST_CHARACTER = 30;

/**
 * A line that moves ends on the body that it belongs to, as an arm does at the shoulder. It runs on unbroken
 * past scenery that it merely hides.
 */
export function standingApart(held: Line[], moving: Line[], width: number): Line[] {
  const ends = new Set(looseEnds(moving).map((end) => [end]));
  const upright = held.filter((line) => !isHorizon(line, width));
  const pieces = piecesOf([...upright, ...ends], gapFor(moving)).filter(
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
export function gapFor(moving: Line[]): number {
  if (moving.length === 0) return SKETCH_GAP;
  const { top, bottom } = boundsOf(moving);
  return Math.max(SKETCH_GAP, GAP_SHARE * (bottom - top));
}

/** A long, level line, or a level one that runs out of frame. */
export function isHorizon(line: Line, width: number): boolean {
  const box = boundsOf([line]);
  const runsOut = box.left < JUNCTION || box.right > width - JUNCTION;
  return box.bottom - box.top < widthOf(box) / 6 && (runsOut || widthOf(box) > width / 3);
}

function looseEnds(lines: Line[]): Dash[] {
  const nearby = new Nearby(lines, JUNCTION);
  const isLoose = (tip: Line): boolean => {
    const { x, y } = tip[0] as Dash;
    return nearby.within(x, y).every((dash) => tip.includes(dash));
  };
  const tips = lines.flatMap((line) => [line.slice(0, JUNCTION), line.slice(-JUNCTION).reverse()]);
  return tips.filter(isLoose).map((tip) => tip[0] as Dash);
}

/** As a face does its mouth. */
function frames(piece: Line[], moving: Line[]): boolean {
  if (moving.length === 0 || dashCount(piece) < 3 * dashCount(moving)) return false;
  const [outer, inner] = [boundsOf(piece), boundsOf(moving)];
  return (
    outer.left < inner.left &&
    outer.right > inner.right &&
    outer.top < inner.top &&
    outer.bottom > inner.bottom
  );
}

function boundsOf(lines: Line[]): Box {
  return boxOf(lines.flat().map(placeOf));
}

function widthOf({ left, right }: Box): number {
  return right - left;
}
