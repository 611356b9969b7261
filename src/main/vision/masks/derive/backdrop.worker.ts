// The scenery of locked-off footage without its subject, from a few of its pictures.
import { type Box, boxOf, neighbours, type Point } from '../../../../common/geometry.ts';
import { median } from '../../../../common/statistics.ts';
import type { Size, Span } from '../../../media/index.ts';
import { apart, countBySquare, hasCameraMoved, noiseOf, type Rgb } from './change.ts';

export interface Backdrop {
  scenery: Rgb;
  /** A pixel that differs from the scenery by more than this has changed. */
  grain: number;
}

export type Obstacle = 'moving_camera' | 'still_subject';

/** The subject is placed to the nearest square of this side, and is moving in one if this many pixels change. */
const SQUARE = 8;
const BUSY = 10;
/** A square that is busy this much of the time holds leaves, water or a timecode. */
const RESTLESS = 0.9;
/** The subject may cover this share of its box throughout. */
const NEVER_UNCOVERED = 0.5;

/**
 * Each pixel's median over the pictures in which the subject is elsewhere. A median over them all would take a
 * slow subject's body for scenery.
 */
export default function backdrop({ pictures, size }: { pictures: Rgb[]; size: Size }): Backdrop | Obstacle {
  const [first, second = first] = pictures as [Rgb, Rgb?];
  const grain = noiseOf(first, second);
  if (pictures.some((later) => hasCameraMoved(first, later, size, grain))) return 'moving_camera';
  const boxes = subjectBoxes(pictures, size, grain);
  if (boxes.length === 0 || !travels(boxes)) return 'still_subject';
  const scenery = new Uint8Array(3 * size.width * size.height);
  for (let top = 0; top < size.height; top += SQUARE) {
    let known = 0;
    for (let left = 0; left < size.width; left += SQUARE) {
      const rows = rowsOf(left, top, size);
      const clear = pictures.filter(
        (_, index) => !isNear(boxes[index] as Box, [left / SQUARE, top / SQUARE]),
      );
      if (clear.length > 0) known = left + SQUARE - 1;
      const chosen = clear.length > 0 ? clear : likeliest(pictures, scenery, rows, left - known);
      for (const row of rows) fillMedians(scenery, chosen, row);
    }
  }
  return { scenery, grain };
}

/** For each picture, the squares round what moves just before it and just after. None if nothing ever does. */
function subjectBoxes(pictures: Rgb[], size: Size, grain: number): Box[] {
  const columns = Math.ceil(size.width / SQUARE);
  const busy = neighbours(pictures).map(([a, b]) => {
    const counts = countBySquare(size, SQUARE, (place) => apart(a, b, place) > grain);
    return new Set([...counts.keys()].filter((square) => (counts[square] as number) >= BUSY));
  });
  const isCalm = (square: number): boolean =>
    busy.filter((set) => set.has(square)).length <= RESTLESS * busy.length;
  const moves = busy.map((squares) =>
    [...squares].filter(isCalm).map((square): Point => [square % columns, Math.floor(square / columns)]),
  );
  const first = moves.find((squares) => squares.length > 0);
  if (!first) return [];
  let last = boxOf(first);
  return pictures.map((_, index) => {
    const squares = moves.slice(Math.max(0, index - 1), index + 1).flat();
    // A subject that pauses is where it last moved.
    if (squares.length > 0) last = boxOf(squares);
    return last;
  });
}

function travels(boxes: Box[]): boolean {
  const sides = (side: keyof Box): number[] => boxes.map((box) => box[side]);
  const width = Math.min(...sides('right')) - Math.max(...sides('left')) + 1;
  const height = Math.min(...sides('bottom')) - Math.max(...sides('top')) + 1;
  const usual = median(boxes.map(({ left, top, right, bottom }) => (right - left + 1) * (bottom - top + 1)));
  return Math.max(0, width) * Math.max(0, height) <= NEVER_UNCOVERED * usual;
}

function isNear({ left, top, right, bottom }: Box, [x, y]: Point): boolean {
  return x >= left - 1 && x <= right + 1 && y >= top - 1 && y <= bottom + 1;
}

/** The bytes of each row of a square. */
function rowsOf(left: number, top: number, { width, height }: Size): Span[] {
  return Array.from({ length: Math.min(SQUARE, height - top) }, (_, row) => {
    const start = 3 * ((top + row) * width + left);
    return { start, end: start + 3 * Math.min(SQUARE, width - left) };
  });
}

/** For a square that the subject's box never leaves: the pictures most like the scenery `back` pixels to its left. */
function likeliest(pictures: Rgb[], scenery: Rgb, rows: Span[], back: number): Rgb[] {
  const misfit = (picture: Rgb): number => {
    let total = 0;
    for (const { start, end } of rows) {
      for (let at = start; at < end; at++)
        total += Math.abs((picture[at] as number) - (scenery[start - 3 * back + (at % 3)] ?? 0));
    }
    return total;
  };
  return pictures.toSorted((a, b) => misfit(a) - misfit(b)).slice(0, 3);
}

function fillMedians(scenery: Rgb, pictures: Rgb[], { start, end }: Span): void {
  const values = new Uint8Array(pictures.length);
  for (let at = start; at < end; at++) {
    for (let index = 0; index < values.length; index++) values[index] = pictures[index]?.[at] as number;
    scenery[at] = values.sort()[values.length >> 1] as number;
  }
}
