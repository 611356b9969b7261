// Pins and sketches: what a critic may send, and what the animator is shown once the round has ended.

import type { FrameSpan } from '../formats/placed-mark.ts';
import type { Critic, CriticMark, PenColour, Sketch, SketchLine } from '../formats/verdict.ts';
import { type Point, type Stroke, simplify } from '../geometry.ts';
import type { Rect, StudioRole } from '../strip.ts';
import type { BlindRole } from './sitting.ts';

/** What a mark looks like. Points are shares of a picture, from its top left. */
export interface MarkFigure {
  /** Where a tap fell, or a drag began. */
  at?: Point;
  to?: Point;
  sketch?: Sketch;
}

/** A mark that has all that its action needs. */
export interface Gesture extends CriticMark {
  action: 'tap' | 'drag' | 'sketch';
  picture: BlindRole;
  frame: number;
}

/** A mark on the whole of a take's picture, or of the footage's before any crop or flip. */
export interface MarkPosition extends MarkFigure {
  role: StudioRole;
  /** Null on the footage. */
  take: string | null;
  /** Its own frame, from 0, on which the mark starts. */
  frame: number;
  /** All its own frames that the mark covers. */
  spans: FrameSpan[];
  /** The number by which the animator knows frame 0. */
  first_number: number;
}

export interface MarkView {
  id: string;
  round: string;
  verdict: string;
  critic: Critic;
  sent_at: string;
  action: string;
  note: string;
  /** What was pointed at, such as "on near foot". It names no critic. */
  summary: string;
  /** Null where the mark is on no frame that was shown. */
  place: MarkPosition | null;
}

export type PlacedMarkView = MarkView & { place: MarkPosition };

export const PEN_COLOURS: Record<PenColour, string> = { red: '#f5382c', blue: '#2f80ff', green: '#14b05a' };
export const PIN_COLOUR = '#e0218a';

export const MAX_MARKS = 50;
export const MAX_MARK_NOTE = 1000;
/** These two are for all the marks of a verdict together. */
export const MAX_LINES = 1000;
const MAX_POINTS = 5000;
/** As a share of the picture: under a pixel on most screens. */
const FINEST = 0.0005;
const COARSER = 1.5;

/** Only what its action uses. Null for anything but a whole tap, drag or sketch. */
export function gestureOf(mark: CriticMark): Gesture | null {
  const { action, picture, frame, last_frame, at, to, sketch, note } = mark;
  if (picture === undefined || frame === undefined) return null;
  const on = { picture, frame, note };
  if (action === 'tap' && at) return { action, ...on, at };
  if (action === 'drag' && at && to) return { action, ...on, at, to };
  const runsForwards = (last_frame ?? frame) >= frame;
  return action === 'sketch' && sketch?.length && runsForwards ? { action, ...on, last_frame, sketch } : null;
}

export function isPlaced(mark: MarkView): mark is PlacedMarkView {
  return mark.place !== null;
}

export function isSketch(mark: MarkView): mark is PlacedMarkView {
  return mark.place?.sketch !== undefined;
}

export function moveFigure({ at, to, sketch }: MarkFigure, move: (point: Point) => Point): MarkFigure {
  return {
    at: at && move(at),
    to: to && move(to),
    sketch: sketch?.map((line) => ({ ...line, points: (line.points as Point[]).map(move) })),
  };
}

/** The point that lies these shares across and down a rectangle. */
export function pointIn({ x, y, width, height }: Rect, [across, down]: Point): Point {
  return [x + across * width, y + down * height];
}

/** The reverse of `pointIn`. */
export function sharesOf({ x, y, width, height }: Rect, point: Point): Point {
  return [(point[0] - x) / width, (point[1] - y) / height];
}

/** The same rectangle, measured from its right edge. */
export function flipped(rect: Rect): Rect {
  return { ...rect, x: rect.x + rect.width, width: -rect.width };
}

/** "Frame 12" or "Frames 20–24, 1–3", in the take's own numbers. */
export function describeFrames({
  spans,
  first_number,
}: Pick<MarkPosition, 'spans' | 'first_number'>): string {
  const runs = spans.map(({ first, last }) => [...new Set([first + first_number, last + first_number])]);
  return `${runs.flat().length > 1 ? 'Frames' : 'Frame'} ${runs.map((run) => run.join('–')).join(', ')}`;
}

/** It sorts by take and frame, and names no critic. */
export function sketchFileName({
  id,
  place: { take, spans, first_number },
}: {
  id: string;
  place: Pick<MarkPosition, 'take' | 'spans' | 'first_number'>;
}): string {
  const ends = new Set([spans[0]?.first, spans.at(-1)?.last] as number[]);
  const frames = [...ends].map((frame) => String(frame + first_number).padStart(4, '0'));
  return `${take ?? 'source'}_${frames.join('-')}_${id}.png`;
}

/** Keeps a verdict's sketches within its limits, so that drawing a great deal never costs a critic their answers. */
export function linesIn(marks: Gesture[]): SketchLine[] {
  return marks.flatMap(({ sketch = [] }) => sketch);
}

export function thinLine(line: SketchLine, tolerance: number = FINEST): SketchLine {
  return { ...line, points: simplify(line.points as Stroke, tolerance) };
}

/** A line keeps its two ends whatever the tolerance, and `MAX_LINES` leaves room for those. */
export function thinToFit(marks: Gesture[]): Gesture[] {
  let thinned = marks;
  for (let tolerance = FINEST; linesIn(thinned).flatMap(({ points }) => points).length > MAX_POINTS; ) {
    tolerance *= COARSER;
    thinned = marks.map((mark) => ({
      ...mark,
      sketch: mark.sketch?.map((line) => thinLine(line, tolerance)),
    }));
  }
  return thinned;
}
