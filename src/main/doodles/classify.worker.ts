import { readFile } from 'node:fs/promises';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { boxOf, type Drawing, neighbours, type Point, plus, scaled } from '../../common/geometry.ts';
import { Refusal } from '../../common/refusal.ts';
import { clamp, highest, sum } from '../../common/statistics.ts';
import { DOODLE_SIDE, fitted, isBlank } from './doodle.ts';
import type { Classification } from './types.ts';

const PICTURE_SIDE = 28;

// In a doodle's units.
const PEN = 18;
const MARGIN = 16;
const PAPER = DOODLE_SIDE + 1 + PEN + 2 * MARGIN;

const PIXELS_PER_UNIT = PICTURE_SIDE / PAPER;
/** A pixel whose centre is this far from a stroke is the nearest that gets no ink. */
const REACH = (PEN / 2) * PIXELS_PER_UNIT + 0.5;

const SHAPE = [1, 1, PICTURE_SIDE, PICTURE_SIDE];
const FATAL_ONLY = 4;

interface Batch {
  /** `name` is what a refusal calls it. */
  model: { name: string; file: string; labels: string[] };
  /** The index of the label that is asked about. */
  label: number;
  drawings: Drawing[];
}

export default async function classifyBatch({ model, label, drawings }: Batch): Promise<Classification[]> {
  const refuse = (fault: string): never => {
    throw new Refusal(`${model.name} ${fault}. Give an ONNX model that takes one grey picture of 28 by 28.`);
  };
  const session = await InferenceSession.create(await readFile(model.file), {
    logSeverityLevel: FATAL_ONLY,
    intraOpNumThreads: 1,
  }).catch((error) => refuse(`does not load as a model (${firstLineOf(error)})`));

  const read = async (drawing: Drawing): Promise<Classification> => {
    if (isBlank(drawing)) return { probability: 0, guess: null };
    const scores = await scoresOf(session, drawing).catch((error) =>
      refuse(`cannot read a doodle (${firstLineOf(error)})`),
    );
    if (scores.length !== model.labels.length || !scores.every(Number.isFinite))
      refuse(`does not give one score for each of its ${model.labels.length} labels`);
    return readingOf(scores, label, model.labels);
  };
  try {
    const readings: Classification[] = [];
    for (const drawing of drawings) readings.push(await read(drawing));
    return readings;
  } finally {
    await session.release();
  }
}

async function scoresOf(session: InferenceSession, drawing: Drawing): Promise<number[]> {
  const [[input = ''], [output = '']] = [session.inputNames, session.outputNames];
  const outputs = await session.run(
    { [input]: new Tensor('float32', redraw(drawing), SHAPE) },
    { logSeverityLevel: FATAL_ONLY },
  );
  return Array.from((outputs[output] as Tensor).data as Float32Array);
}

/** The scores are logits. */
function readingOf(scores: number[], label: number, labels: string[]): Classification {
  const best = highest(scores.keys(), (index) => scores[index] as number) ?? 0;
  const weights = scores.map((score) => Math.exp(score - (scores[best] as number)));
  const total = sum(weights);
  return {
    probability: (weights[label] as number) / total,
    guess: { category: labels[best] as string, probability: 1 / total },
  };
}

function firstLineOf(error: unknown): string {
  const [line = ''] = (error instanceof Error ? error.message : String(error)).split('\n');
  return line.replace(/^.*(ERROR_MESSAGE|Status Message): /, '').replace(/\.$/, '');
}

/**
 * A drawing as doodle classifiers were taught on them. Shrinking a picture would leave its lines too thin. Row
 * by row, with ink 1 on paper 0.
 */
export function redraw(drawing: Drawing): Float32Array {
  const doodle = fitted(drawing);
  const { right, bottom } = boxOf(doodle.flat());
  const corner: Point = [(PAPER - right) / 2, (PAPER - bottom) / 2];
  const picture = new Float32Array(PICTURE_SIDE ** 2);
  for (const stroke of doodle) {
    const points = stroke.map((point) => scaled(plus(point, corner), PIXELS_PER_UNIT));
    // Starting twice gives a dot a segment.
    for (const [a, b] of neighbours([...points.slice(0, 1), ...points])) inkSegment(picture, a, b);
  }
  return picture;
}

/** The margin keeps all ink on the picture. */
function inkSegment(picture: Float32Array, a: Point, b: Point): void {
  const { left, top, right, bottom } = boxOf([a, b]);
  for (let row = Math.floor(top - REACH); row < bottom + REACH; row++) {
    for (let column = Math.floor(left - REACH); column < right + REACH; column++) {
      const ink = Math.min(1, REACH - distanceToSegment(column + 0.5, row + 0.5, a, b));
      const index = row * PICTURE_SIDE + column;
      picture[index] = Math.max(picture[index] as number, ink);
    }
  }
}

function distanceToSegment(x: number, y: number, [ax, ay]: Point, [bx, by]: Point): number {
  const [dx, dy] = [bx - ax, by - ay];
  const along = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.sqrt((x - ax - along * dx) ** 2 + (y - ay - along * dy) ** 2);
}
