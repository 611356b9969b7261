// Where one picture of the footage differs from another.
import type { Size } from '../../../media/clip.ts';

/** Red, green and blue for each pixel. */
export type Rgb = Uint8Array;

/** Out of 255, in any one channel. Grain and compression change a pixel less. */
const CHANGE = 16;
/** The camera is judged in squares of this side. A square has detail if it holds half as many edge pixels. */
const SQUARE = 40;
/** A square has moved if this share of its edges has, and the camera if these shares of squares and columns have. */
const MOVED = { edges: 0.3, squares: 0.6, columns: 0.6 };

/** Places count pixels from the top left. */
export function differs(a: Rgb, b: Rgb, place: number, placeInB: number = place): boolean {
  for (let channel = 0; channel < 3; channel++) {
    const apart = (a[3 * place + channel] as number) - (b[3 * placeInB + channel] as number);
    if (Math.abs(apart) > CHANGE) return true;
  }
  return false;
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
export function hasCameraMoved(first: Rgb, later: Rgb, size: Size): boolean {
  const columns = Math.ceil(size.width / SQUARE);
  // Upright edges show a pan, and level ones a tilt.
  return [2, 2 * size.width].some((across) => {
    const isEdge = (place: number): boolean => differs(first, first, place, place + across);
    const isGone = (place: number): boolean => isEdge(place) && !differs(later, later, place, place + across);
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
