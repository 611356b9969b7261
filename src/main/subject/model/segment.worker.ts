// Runs one of SAM 2's four graphs, and keeps it loaded for the next call.
import { open } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { decoder } from './decoder.ts';
import { encoder } from './encoder.ts';
import type { WeightsIndex } from './graph.ts';
import { Layers } from './layers.ts';
import { memoryAttention, memoryEncoder } from './memory.ts';

const GRAPHS = { encoder, decoder, memoryEncoder, memoryAttention };

export interface GraphRun {
  /** The path of the weights. */
  weights: string;
  graph: keyof typeof GRAPHS;
  inputs: Record<string, Float32Array | Uint8Array | BigInt64Array>;
}

const sessions = new Map<string, InferenceSession>();

export default async function runGraph(
  run: GraphRun,
): Promise<{ outputs: Record<string, Float32Array>; ms: number }> {
  const session = sessions.get(run.graph) ?? (await load(run));
  sessions.set(run.graph, session);
  const feeds = session.inputMetadata.map((input) => {
    const { name, type, shape } = input as InferenceSession.TensorValueMetadata;
    const data = run.inputs[name] as Float32Array;
    const fixed = shape.reduce((product: number, side) => product * (Number(side) || 1), 1);
    return [
      name,
      new Tensor(
        type,
        data,
        shape.map((side) => Number(side) || data.length / fixed),
      ),
    ];
  });
  const started = performance.now();
  const results = Object.entries(await session.run(Object.fromEntries(feeds)));
  const outputs = Object.fromEntries(results.map(([name, { data }]) => [name, data as Float32Array]));
  return { outputs, ms: performance.now() - started };
}

async function load({ weights, graph }: GraphRun): Promise<InferenceSession> {
  return InferenceSession.create(GRAPHS[graph](new Layers(await readIndex(weights))), {
    logSeverityLevel: 3,
    extra: {
      session: {
        model_external_initializers_file_folder_path: dirname(weights),
        // Each graph has its own threads, which would otherwise spin while the next graph runs.
        intra_op: { allow_spinning: '0' },
      },
    },
  });
}

/** A safetensors file starts with the length of its index, which is JSON. */
async function readIndex(path: string): Promise<WeightsIndex> {
  await using file = await open(path);
  const length = (await file.read(Buffer.alloc(8))).buffer.readUInt32LE();
  const { buffer } = await file.read(Buffer.alloc(length));
  return { file: basename(path), start: 8 + length, tensors: JSON.parse(buffer.toString()) };
}
