// Scenery that is on no plate, because it has jumped or is barely in frame. It lies away from the character,
// keeps its shape, and stays about where it was.
import { type Point, scaled } from '../../../../common/geometry.ts';
import { highest } from '../../../../common/statistics.ts';
import { type Dash, dashCount, type Line } from '../lines/dashes.ts';
import { piecesOf } from '../lines/nearby.ts';
import { lattice, spread } from '../sampling.ts';
import { hullOf } from './hull.ts';
import { HELD_SHARE, type View, type Witness } from './planes.ts';
import { isOnPlate, type Plate } from './plates.ts';
import { gapFor, SKETCH_GAP } from './still-parts.ts';

/** Up to 40 pixels each way, in steps of four. */
const JUMPS = lattice(10).map((jump) => scaled(jump, 4));
const TRIED_DASHES = 24;
const MISSED_SHARE = 0.1;
/** In dashes. A smaller piece has too little shape to tell by. */
const SMALL = 25;
/** A piece that keeps its shape must be this much larger than one that does not, to be the character. */
const RIGID_HANDICAP = 4;
/** A piece this near the character may be a loosely drawn limb. */
const ARMS_LENGTH = 24;
/** Of all the lines that are on no plate. */
const JUMPED_SHARE = 0.3;

/** The shift that would put much of these lines on the plates, if there is one. */
export function jumpOf(lines: Line[], plates: Plate[], view: View): Point | null {
  const dashes = spread(lines.flat(), 4 * TRIED_DASHES);
  const hits = (jump: Point): number => dashes.filter((dash) => isOnPlate(dash, plates, view, jump)).length;
  const best = highest(JUMPS, hits) as Point;
  return hits(best) > JUMPED_SHARE * dashes.length ? best : null;
}

/** `speeds` are those of the planes on which scenery was found. */
export function straysAmong(lines: Line[], view: View, witnesses: Witness[], speeds: number[]): Set<Line> {
  const pieces = piecesOf(lines, gapFor(lines));
  if (pieces.length < 2) return new Set();
  const others = witnesses.filter((other) => other.lines !== view.lines);
  const isRigid = (piece: Line[]): boolean => {
    const dashes = spread(piece.flat(), TRIED_DASHES);
    if (dashCount(piece) < SMALL) {
      if (speeds.length === 0) return false;
      if (dashes.some(({ x }) => x < SKETCH_GAP || x > view.width - SKETCH_GAP)) return true;
    }
    const sees = (other: Witness): boolean =>
      (speeds.length > 0 ? speeds : [0]).some((speed) => isFoundNear(dashes, speed, view, other));
    return others.filter(sees).length > HELD_SHARE * others.length;
  };
  const rigid = new Set(pieces.filter(isRigid));
  const main = highest(pieces, (piece) => dashCount(piece) / (rigid.has(piece) ? RIGID_HANDICAP : 1)) ?? [];
  const isBeside = hullOf(main, ARMS_LENGTH);
  return new Set([...rigid].filter((piece) => isMostly(piece.flat(), ({ x, y }) => !isBeside(x, y))).flat());
}

function isMostly(dashes: Dash[], test: (dash: Dash) => boolean): boolean {
  return dashes.filter(test).length > dashes.length / 2;
}

function isFoundNear(dashes: Dash[], speed: number, own: View, { camera, ink }: Witness): boolean {
  const [x, y] = [speed * (camera[0] - own.camera[0]), speed * (camera[1] - own.camera[1])];
  const allowed = Math.floor(MISSED_SHARE * dashes.length);
  return JUMPS.some((jump) => {
    let missed = 0;
    return dashes.every((dash) => ink.has(dash, x + jump[0], y + jump[1]) || ++missed <= allowed);
  });
}
