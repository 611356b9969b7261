// Where one traced stroke ends and the next begins is an accident of which lines touch. Two drawings' strokes
// can be compared only once both are cut by one rule: at sharp corners, and into lengths of about 80 pixels.
import {
  type Drawing,
  distance,
  dot,
  minus,
  type Point,
  type Stroke,
  samplesOf,
} from '../../../../common/geometry.ts';

/** A turn is measured between the samples this many before and after. */
const REACH = 4;
/** As 1 − cos(turn). It is the turn at which the tracer stops joining. */
const SHARP = 0.6;
const SAMPLES_A_PIECE = 40;

export function recut(drawing: Drawing, scale: number): Drawing {
  return drawing.flatMap((stroke) => betweenCorners(samplesOf(stroke, scale))).flatMap(inLengths);
}

function betweenCorners(samples: Stroke): Drawing {
  const turns = samples.map((point, at) => turnAt(samples[at - REACH], point, samples[at + REACH]));
  const pieces: Drawing = [];
  let start = 0;
  for (const [at, turn] of turns.entries()) {
    if (turn <= SHARP || at - start < REACH || turn < Math.max(...turns.slice(at - REACH, at + REACH)))
      continue;
    pieces.push(samples.slice(start, at + 1));
    start = at;
  }
  return [...pieces, samples.slice(start)];
}

function inLengths(samples: Stroke): Drawing {
  const count = Math.max(1, Math.round(samples.length / SAMPLES_A_PIECE));
  const cut = (piece: number): number => Math.floor((piece * (samples.length - 1)) / count);
  return Array.from({ length: count }, (_, piece) => samples.slice(cut(piece), cut(piece + 1) + 1));
}

function turnAt(before: Point | undefined, point: Point, after: Point | undefined): number {
  if (!before || !after) return 0;
  const [into, out] = [minus(point, before), minus(after, point)];
  return 1 - dot(into, out) / (distance(into) * distance(out) || 1);
}
