// Where two lines cross, thinning leaves two forks and a short bridge. This makes them one fork again.
import { centroidOf, type Drawing, distance, type Point } from '../../../common/geometry.ts';
import type { Depth } from './depth.ts';
import { type Pixel, pointAt, type Sheet } from './sheet.ts';
import { type Branch, endsOf, meetingsOf } from './walk.ts';

/** A bridge is at most this many times the depths of its two forks. The flatter a crossing, the longer it is. */
const BRIDGE = 1.25;

interface Crossing {
  forks: Pixel[];
  centre: Point;
  /** How many branches leave it. */
  ways: number;
}

export function mergeCrossings(branches: Branch[], sheet: Sheet, depth: Depth): Drawing {
  const toPoint = (pixel: Pixel): Point => pointAt(sheet, pixel);
  const crossings = new Map<Pixel, Crossing>();
  for (const [fork, ways] of meetingsOf(branches))
    crossings.set(fork, { forks: [fork], centre: toPoint(fork), ways });
  const at = (fork: Pixel): Crossing => crossings.get(fork) as Crossing;

  const kept: Branch[] = [];
  for (const branch of branches.toSorted((a, b) => a.length - b.length)) {
    const [from, to] = endsOf(branch);
    const [a, b] = [at(from), at(to)];
    // Measuring between centres too keeps a row of forks, as in hatching, from becoming one.
    const length = Math.max(branch.length - 1, distance(a.centre, b.centre));
    if (a.ways < 3 || b.ways < 3 || length > BRIDGE * (depth(from) + depth(to))) kept.push(branch);
    else if (a === b) a.ways -= 2;
    else {
      const forks = [...a.forks, ...b.forks];
      const merged = { forks, centre: centroidOf(forks.map(toPoint)), ways: a.ways + b.ways - 2 };
      for (const fork of forks) crossings.set(fork, merged);
    }
  }
  const centre = (fork: Pixel): Point => at(fork).centre.map(Math.round) as Point;
  return kept.map((branch) =>
    branch.map((pixel, index) =>
      index === 0 || index === branch.length - 1 ? centre(pixel) : toPoint(pixel),
    ),
  );
}
