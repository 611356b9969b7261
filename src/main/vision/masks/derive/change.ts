// Where one picture of the footage differs from another.
import { median } from '../../../../common/statistics.ts';
import type { Size } from '../../../media/index.ts';

/** Red, green and blue for each pixel. */
export type Rgb = Uint8Array;

/** Grain is out of 255. It is judged from one pixel in `every`, at this many times their median change. */
const GRAIN = { least: 16, most: 40, every: 37, medians: 3 };
/** The camera is judged in squares of this side. A square has detail if it holds half as many edge pixels. */
const SQUARE = 40;
/** A square has moved if this share of its edges has, and the camera if these shares of squares and columns have. */
const MOVED = { edges: 0.3, squares: 0.6, columns: 0.6 };

/** In the channel that differs most. Places count pixels from the top left. */
export function apart(a: Rgb, b: Rgb, place: number, placeInB: number = place): number {
  let most = 0;
  for (let channel = 0; channel < 3; channel++)
    most = Math.max(
      most,
      Math.abs((a[3 * place + channel] as number) - (b[3 * placeInB + channel] as number)),
    );
  return most;
}

/** The most that grain sets two pictures apart. Where the camera is still, most pixels differ only by that. */
export function noiseOf(a: Rgb, b: Rgb): number {
  const spread = Array.from({ length: a.length / 3 / GRAIN.every }, (_, index) =>
    apart(a, b, index * GRAIN.every),
  );
  return Math.max(GRAIN.least, GRAIN.medians * (median(spread) || 0));
}

/** For each square of this side, row by row, how many of its pixels pass the test. */
export function countBySquare(size: Size, side: number, counts: (place: number) => boolean): Uint16Array {
  const columns = Math.ceil(size.width / side);
  const totals = new Uint16Array(columns * Math.ceil(size.height / side));
  for (let y = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++) {
      const square = Math.floor(y / side) * columns + Math.floor(x / side);
      if (counts(y * size.width + x)) totals[square] = (totals[square] as number) + 1;
    }
  }
  return totals;
}

/** A subject moves the edges in one part of the picture, and a camera moves them all over it. */
export function hasCameraMoved(first: Rgb, later: Rgb, size: Size, grain: number): boolean {
  // Fine texture has edges wherever it is moved to, but it changes more than any grain.
  if (noiseOf(first, later) > GRAIN.most) return true;
  const columns = Math.ceil(size.width / SQUARE);
  // Upright edges show a pan, and level ones a tilt.
  return [2, 2 * size.width].some((across) => {
    const isEdge = (place: number): boolean => apart(first, first, place, place + across) > 1.5 * grain;
    const isGone = (place: number): boolean =>
      isEdge(place) && apart(later, later, place, place + across) < grain;
    const [edges, gone] = [countBySquare(size, SQUARE, isEdge), countBySquare(size, SQUARE, isGone)];
    const detailed = [...edges.keys()].filter((square) => (edges[square] as number) >= SQUARE / 2);
    const moved = detailed.filter(
      (square) => (gone[square] as number) > MOVED.edges * (edges[square] as number),
    );
    // Against a bare wall the only edges are the subject's, but they do not reach across the picture.
    const reach = new Set(moved.map((square) => square % columns)).size;
    return moved.length > MOVED.squares * detailed.length && reach > MOVED.columns * columns;
  });
}
