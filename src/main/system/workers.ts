import { existsSync } from 'node:fs';
import { availableParallelism, constants } from 'node:os';
import type { Piscina } from 'piscina';
import type { Workers } from '../../common/formats/workers.ts';
import { Refusal } from '../../common/refusal.ts';
import { installedPath } from './places.ts';
import { hasLowPriority } from './priority.ts';

export const WORKER_COUNT = Math.min(availableParallelism(), 8);

/**
 * Left to itself, each thread lets some 200 MB of garbage pile up on a long take. Allowed 2 GB or more,
 * V8 lets a heap grow fourfold between collections, and otherwise twofold.
 */
const HEAP = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 2000 };

/** Long enough to think between two clicks. A loaded model holds some hundreds of MB. */
const MODEL_IDLE_MS = 5 * 60_000;

/** Only on Linux is niceness a thread's own, and not the whole process's. */
const LOW_NICENESS = process.platform === 'linux' ? constants.priority.PRIORITY_BELOW_NORMAL : 0;

type Input<Name extends keyof Workers> = Parameters<Workers[Name]>[0];
type Output<Name extends keyof Workers> = Promise<Awaited<ReturnType<Workers[Name]>>>;

let pool: Promise<Piscina> | undefined;
/** A thread's priority cannot be raised again, so these are others. */
let lowPool: Promise<Piscina> | undefined;
let modelThread: Promise<Piscina> | undefined;

/** Calls the default export of `NAME.worker.ts`, wherever under src/main it lives, on a pool thread. */
export function runInWorker<Name extends keyof Workers>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Output<Name> {
  if (hasLowPriority()) {
    lowPool ??= startPool(Math.ceil(WORKER_COUNT / 2), 10_000, LOW_NICENESS);
    return runOn(lowPool, name, input, signal);
  }
  pool ??= startPool(WORKER_COUNT, 10_000);
  return runOn(pool, name, input, signal);
}

/**
 * The same for a worker that uses ONNX Runtime. All share one thread, so a model is loaded once. To end a thread
 * inside native code would end the process, so a call that has begun is let finish.
 */
export async function runModel<Name extends keyof Workers>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Output<Name> {
  signal?.throwIfAborted();
  requireModelRuntime();
  // Without this the runtime reports its use to its makers. A worker's own environment would not reach it.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  modelThread ??= startPool(1, MODEL_IDLE_MS);
  return await runOn(modelThread, name, input).finally(() => signal?.throwIfAborted());
}

export function requireModelRuntime(): void {
  const { platform, arch } = process;
  if (existsSync(installedPath('dist/bin/napi-v6', platform, arch))) return;
  throw new Refusal(`Models cannot run here: ONNX Runtime has no build for ${platform} on ${arch}.`);
}

async function runOn<Name extends keyof Workers>(
  threads: Promise<Piscina>,
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Output<Name> {
  try {
    return await (await threads).run(input, {
      filename: installedPath('dist/workers', `${name}.cjs`),
      signal,
    });
  } catch (error) {
    signal?.throwIfAborted();
    // An error loses its class between threads, but keeps the stack that names it.
    if (error instanceof Error && error.stack?.startsWith('Refusal:')) throw new Refusal(error.message);
    throw error;
  }
}

async function startPool(maxThreads: number, idleTimeout: number, niceIncrement = 0): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  const options = { minThreads: 0, maxThreads, idleTimeout, niceIncrement, resourceLimits: HEAP };
  // A task's own errors reject its promise. These belong to none, as when a cancelled task answers all the same.
  return new Piscina(options).on('error', () => {});
}
