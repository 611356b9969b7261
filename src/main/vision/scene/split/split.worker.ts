// Sorts the strokes of a run of traced drawings into character and scenery.
import { type Drawing, type Point, scaled } from '../../../../common/geometry.ts';
import { highest, median } from '../../../../common/statistics.ts';
import type { Size } from '../../../media/index.ts';
import { lattice, spread } from '../../sampling.ts';
import { scaleOf } from '../../scale.ts';
import {
  type Dash,
  type DashedLine,
  dashCount,
  joined,
  lineOf,
  Nearby,
  passedAndFailed,
  type Stretch,
  segmentsOf,
  stretchesOf,
  strokeOf,
} from '../lines/dashes.ts';
import { hullOf } from './hull.ts';
import { HELD_SHARE, InkMap, type InkView, type Witness } from './planes.ts';
import {
  gapFor,
  isHorizon,
  isOnPlate,
  type Plate,
  platesOf,
  SHORTEST_STRETCH,
  SKETCH_GAP,
} from './plates.ts';

export interface Exposed {
  strokes: Drawing;
  camera: Point;
}

export interface Split {
  drawings: { character: Drawing; scenery: Drawing }[];
  /** Of the scenery's planes, as shares of the camera's. */
  speeds: number[];
}

type Sorting = [scenery: DashedLine[], rest: DashedLine[]];

const WITNESSES = 12;
/** With less than this share of the usual scenery in place, the rest may have jumped. */
const MUCH_MISSING = 0.8;
/** In dashes. A take that mostly has less has none: its lines agree by chance. */
const LEAST_SCENERY = 20;
/** In dashes. The character's line may run this far along scenery that it hides. */
const LONGEST_GRAZE = 12;

/** In dashes. */
const LONGEST_SOLE = 20;
/** How near a sole is to the ground, and to the rest of its character. */
const REACH = 10;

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

export default function split({ drawings, size }: { drawings: Exposed[]; size: Size }): Split {
  const scale = scaleOf(size);
  const views = drawings.map(({ strokes, camera }) => ({
    lines: strokes.map((stroke) => lineOf(stroke, scale)),
    camera: scaled(camera, 1 / scale),
    width: size.width / scale,
    height: size.height / scale,
  }));
  const inked = views.filter(({ lines }) => lines.length > 0);
  const witnesses = spread(inked, WITNESSES).map((view) => ({ ...view, ink: new InkMap(view.lines.flat()) }));
  const plates = witnesses.length > 1 ? platesOf(witnesses) : [];
  const placed = views.map((view) => onPlates(view.lines, plates, view));
  const usual = median(placed.map(([scenery]) => dashCount(scenery)));
  const speeds = plates.map(({ speed }) => speed);
  const sortings = views.map((view, index) => {
    let [scenery, rest] = placed[index] as Sorting;
    const jump = dashCount(scenery) < MUCH_MISSING * usual && jumpOf(rest, plates, view);
    if (jump) {
      const [jumped, left] = onPlates(rest, plates, view, jump);
      [scenery, rest] = [[...scenery, ...jumped], left];
    }
    const strays = straysAmong(rest, view, witnesses, speeds);
    const character = rest.filter((line) => !strays.has(line));
    const soles = solesAmong(scenery, character);
    return {
      scenery: [...scenery.filter((line) => !soles.has(line)), ...strays],
      character: [...character, ...soles],
    };
  });
  if (median(sortings.map(({ scenery }) => dashCount(scenery))) < LEAST_SCENERY)
    return { drawings: drawings.map(({ strokes }) => ({ character: strokes, scenery: [] })), speeds: [] };
  const traced = (lines: DashedLine[]): Drawing => lines.map((line) => strokeOf(line, scale));
  return {
    drawings: sortings.map(({ character, scenery }) => ({
      character: traced(character),
      scenery: traced(scenery),
    })),
    speeds,
  };
}

function onPlates(lines: DashedLine[], plates: Plate[], view: InkView, jump?: Point): Sorting {
  const stretches = lines.flatMap((line) =>
    withoutGrazes(stretchesOf(line, (dash) => isOnPlate(dash, plates, view, jump), SHORTEST_STRETCH)),
  );
  const isGround = (line: DashedLine): boolean => plates.length > 0 && isHorizon(line, view.width);
  return passedAndFailed(stretches.map(({ line, passes }) => ({ line, passes: passes || isGround(line) })));
}

function withoutGrazes(stretches: Stretch[]): Stretch[] {
  const isGraze = (line: DashedLine, index: number): boolean =>
    index > 0 && index < stretches.length - 1 && line.length <= LONGEST_GRAZE;
  return joined(
    stretches.map(({ line, passes }, index) => ({ line, passes: passes && !isGraze(line, index) })),
  );
}

/**
 * The short lines of supposed scenery that touch the character and mostly run beside a longer one. A foot that
 * lies along the ground is as near to the ground's place as a line that boils.
 */
function solesAmong(scenery: DashedLine[], character: DashedLine[]): Set<DashedLine> {
  const isShort = (line: DashedLine): boolean => line.length <= LONGEST_SOLE;
  const ground = new Nearby(
    scenery.filter((line) => !isShort(line)),
    REACH,
  );
  const isAlongGround = (line: DashedLine): boolean =>
    line.filter(({ x, y, slope }) => ground.gap(x, y, slope) <= REACH).length > line.length / 2;
  const doubles = scenery.filter((line) => isShort(line) && isAlongGround(line));
  if (doubles.length === 0) return new Set();
  const body = new Nearby(character, REACH);
  return new Set(doubles.filter((line) => line.some(({ x, y }) => body.gap(x, y) <= REACH)));
}

/**
 * Scenery that is on no plate, because it has jumped or is barely in frame. It lies away from the character,
 * keeps its shape, and stays about where it was. This is the shift that would put much of these lines on the
 * plates, if there is one.
 */
function jumpOf(lines: DashedLine[], plates: Plate[], view: InkView): Point | null {
  const dashes = spread(lines.flat(), 4 * TRIED_DASHES);
  const hits = (jump: Point): number => dashes.filter((dash) => isOnPlate(dash, plates, view, jump)).length;
  const best = highest(JUMPS, hits) as Point;
  return hits(best) > JUMPED_SHARE * dashes.length ? best : null;
}

/** `speeds` are those of the planes on which scenery was found. */
function straysAmong(
  lines: DashedLine[],
  view: InkView,
  witnesses: Witness[],
  speeds: number[],
): Set<DashedLine> {
  const pieces = segmentsOf(lines, gapFor(lines));
  if (pieces.length < 2) return new Set();
  const others = witnesses.filter((other) => other.lines !== view.lines);
  const isRigid = (piece: DashedLine[]): boolean => {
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

function isFoundNear(dashes: Dash[], speed: number, own: InkView, { camera, ink }: Witness): boolean {
  const [x, y] = [speed * (camera[0] - own.camera[0]), speed * (camera[1] - own.camera[1])];
  const allowed = Math.floor(MISSED_SHARE * dashes.length);
  return JUMPS.some((jump) => {
    let missed = 0;
    return dashes.every((dash) => ink.has(dash, x + jump[0], y + jump[1]) || ++missed <= allowed);
  });
}
