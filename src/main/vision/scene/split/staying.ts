// Which strokes of scenery stay put. Each place that is ever inked is looked for once in each key, so the time
// is linear in keys, where comparing each key with every other would be quadratic.

import { type Drawing, type Point, type Stroke, samplesOf, scaled } from '../../../../common/geometry.ts';
import { highest, sum } from '../../../../common/statistics.ts';
import type { TakeFacts } from '../../scale.ts';
import { lineOf, Nearby } from '../lines/dashes.ts';
import { celOn, type Scene, type Scenery } from '../scene.ts';
import { hiddenIn } from './hull.ts';

export interface KeyStanding {
  frame: number;
  /** The weight of its strokes that can be seen, and of those that are found in every other key. */
  strokes: number;
  staying: number;
  /** Against the most typical key: its own strokes that are not found there, and that key's that it lacks. */
  moved: Drawing;
  missing: Drawing;
  /** The weight of those, and of all the strokes of the two. */
  astray: number;
  compared: number;
}

interface SeenStroke {
  stroke: Stroke;
  places: Place[];
  weight: number;
}

interface Place {
  at: Point;
  /** How many of the keys' drawings have no ink there. */
  misses: number;
}

const TOLERANCE = 3;
const NEAR_SHARE = 0.9;
/** In samples. A shorter stub that sticks out from the character may be its own, such as a foot on the ground. */
const SHORTEST_STUB = 16;
/** In samples. The tracer leaves slivers where lines meet, so a shorter traced stroke counts for only its share of one. */
const WHOLE_STROKE = 50;

export function standings(scenery: Scenery, scene: Scene, keys: number[], take: TakeFacts): KeyStanding[] {
  const places = new Map<number, Place>();
  // Samples within one pixel share a place.
  const placeAt = (point: Point): Place => {
    const [x, y] = scaled(point, 1 / take.scale);
    const id = Math.round(y) * 2 ** 20 + Math.round(x);
    if (!places.has(id)) places.set(id, { at: [x, y], misses: 0 });
    return places.get(id) as Place;
  };
  const sheets = [...Map.groupBy(keys, (frame) => scenery.exposure[frame] as number)].map(
    ([index, frames]) => {
      const drawing = scenery.drawings[index] as Drawing;
      const cel = celOn(scene, frames[0] as number);
      const isHidden = hiddenIn(cel, take);
      const strokes = drawing.flatMap((stroke): SeenStroke[] => {
        const all = samplesOf(stroke, take.scale).map(placeAt);
        const seen = all.filter(({ at }) => !isHidden(...at));
        const weight = cel.trace ? Math.min(1, seen.length / WHOLE_STROKE) : 1;
        return seen.length >= Math.min(all.length, SHORTEST_STUB) ? [{ stroke, places: seen, weight }] : [];
      });
      const finder = (): ((place: Place) => boolean) => {
        const ink = new Nearby(
          drawing.map((stroke) => lineOf(stroke, take.scale)),
          TOLERANCE,
        );
        return ({ at }) => ink.gap(at[0], at[1]) <= TOLERANCE || isHidden(at[0], at[1]);
      };
      return { frames, strokes, finder };
    },
  );
  for (const { frames, finder } of sheets) {
    const isFound = finder();
    for (const place of places.values()) if (!isFound(place)) place.misses += frames.length;
  }

  type Sheet = (typeof sheets)[number];
  const lost = ({ strokes }: Sheet, isFound: (place: Place) => boolean): SeenStroke[] =>
    strokes.filter(({ places }) => places.filter(isFound).length < NEAR_SHARE * places.length);
  const typical = highest(sheets, ({ strokes }) =>
    sum(strokes.flatMap(({ places }) => places.map(({ misses }) => Math.sign(keys.length - 2 * misses)))),
  ) as Sheet;
  const isInTypical = typical.finder();
  return sheets.flatMap((sheet) => {
    const [moved, missing] = [lost(sheet, isInTypical), lost(typical, sheet.finder())];
    const standing = {
      strokes: weightOf(sheet.strokes),
      staying: weightOf(sheet.strokes) - weightOf(lost(sheet, ({ misses }) => misses === 0)),
      moved: moved.map(({ stroke }) => stroke),
      missing: missing.map(({ stroke }) => stroke),
      astray: weightOf([...moved, ...missing]),
      compared: weightOf([...sheet.strokes, ...typical.strokes]),
    };
    return sheet.frames.map((frame) => ({ frame, ...standing }));
  });
}

function weightOf(strokes: SeenStroke[]): number {
  return sum(strokes.map(({ weight }) => weight));
}
