import { readFile } from 'node:fs/promises';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import type { Drawing } from '../../../common/geometry.ts';
import { Refusal } from '../../../common/refusal.ts';
import { highest, sum } from '../../../common/statistics.ts';
import { isBlank } from './doodle.ts';
import { PICTURE_SIDE, redraw } from './redraw.ts';
import type { Reading } from './types.ts';

const SHAPE = [1, 1, PICTURE_SIDE, PICTURE_SIDE];
const FATAL_ONLY = 4;

interface Batch {
  /** The URL of the folder that holds the runtime's WebAssembly. */
  runtime: string;
  /** `name` is what a refusal calls it. */
  model: { name: string; file: string; labels: string[] };
  /** The index of the label that is asked about. */
  label: number;
  drawings: Drawing[];
}

export default async function classifyBatch({ runtime, model, label, drawings }: Batch): Promise<Reading[]> {
  env.logLevel = 'fatal';
  env.wasm.wasmPaths = runtime;
  // Threads of its own would keep the process from ending.
  env.wasm.numThreads = 1;
  const refuse = (fault: string): never => {
    throw new Refusal(`${model.name} ${fault}. Give an ONNX model that takes one grey picture of 28 by 28.`);
  };
  const session = await InferenceSession.create(await readFile(model.file), {
    logSeverityLevel: FATAL_ONLY,
  }).catch((error) => refuse(`does not load as a model (${firstLineOf(error)})`));

  const read = async (drawing: Drawing): Promise<Reading> => {
    if (isBlank(drawing)) return { probability: 0, guess: null };
    const scores = await scoresOf(session, drawing).catch((error) =>
      refuse(`cannot read a doodle (${firstLineOf(error)})`),
    );
    if (scores.length !== model.labels.length || !scores.every(Number.isFinite))
      refuse(`does not give one score for each of its ${model.labels.length} labels`);
    return readingOf(scores, label, model.labels);
  };
  try {
    const readings: Reading[] = [];
    for (const drawing of drawings) readings.push(await read(drawing));
    return readings;
  } finally {
    await session.release();
  }
}

async function scoresOf(session: InferenceSession, drawing: Drawing): Promise<number[]> {
  const [[input = ''], [output = '']] = [session.inputNames, session.outputNames];
  const outputs = await session.run({ [input]: new Tensor('float32', redraw(drawing), SHAPE) });
  return Array.from((outputs[output] as Tensor).data as Float32Array);
}

/** The scores are logits. */
function readingOf(scores: number[], label: number, labels: string[]): Reading {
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
  return line.replace(/^.*ERROR_MESSAGE: /, '').replace(/\.$/, '');
}
