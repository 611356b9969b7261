// Sorts the strokes of a run of traced drawings into character and scenery.
import { type Drawing, type Point, scaled } from '../../../../common/geometry.ts';
import { median } from '../../../../common/statistics.ts';
import type { Size } from '../../../media/clip.ts';
import { scaleOf } from '../../specimen.ts';
import {
  dashCount,
  joined,
  type Line,
  lineOf,
  passedAndFailed,
  type Stretch,
  stretchesOf,
  strokeOf,
} from '../lines/dashes.ts';
import { spread } from '../sampling.ts';
import { InkMap } from './ink-map.ts';
import type { View } from './planes.ts';
import { isOnPlate, type Plate, platesOf, SHORTEST_STRETCH } from './plates.ts';
import { solesAmong } from './soles.ts';
import { isHorizon } from './still-parts.ts';
import { jumpOf, straysAmong } from './strays.ts';

export interface Exposed {
  strokes: Drawing;
  camera: Point;
}

export interface Split {
  drawings: { character: Drawing; scenery: Drawing }[];
  /** Of the scenery's planes, as shares of the camera's. */
  speeds: number[];
}

type Sorting = [scenery: Line[], rest: Line[]];

const WITNESSES = 12;
/** With less than this share of the usual scenery in place, the rest may have jumped. */
const MUCH_MISSING = 0.8;
/** In dashes. A take that mostly has less has none: its lines agree by chance. */
const LEAST_SCENERY = 20;
/** In dashes. The character's line may run this far along scenery that it hides. */
const LONGEST_GRAZE = 12;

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
  const traced = (lines: Line[]): Drawing => lines.map((line) => strokeOf(line, scale));
  return {
    drawings: sortings.map(({ character, scenery }) => ({
      character: traced(character),
      scenery: traced(scenery),
    })),
    speeds,
  };
}

function onPlates(lines: Line[], plates: Plate[], view: View, jump?: Point): Sorting {
  const stretches = lines.flatMap((line) =>
    withoutGrazes(stretchesOf(line, (dash) => isOnPlate(dash, plates, view, jump), SHORTEST_STRETCH)),
  );
  const isGround = (line: Line): boolean => plates.length > 0 && isHorizon(line, view.width);
  return passedAndFailed(stretches.map(({ line, passes }) => ({ line, passes: passes || isGround(line) })));
}

function withoutGrazes(stretches: Stretch[]): Stretch[] {
  const isGraze = (line: Line, index: number): boolean =>
    index > 0 && index < stretches.length - 1 && line.length <= LONGEST_GRAZE;
  return joined(
    stretches.map(({ line, passes }, index) => ({ line, passes: passes && !isGraze(line, index) })),
  );
}
