import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import type { Workers } from '../../common/formats/workers.ts';
import { Refusal } from '../../common/refusal.ts';
import { installedPath } from './places.ts';

export const WORKER_COUNT = Math.min(availableParallelism(), 8);

/** Left to itself, each thread lets some 200 MB of short-lived garbage pile up on a long take. */
const HEAP = { maxYoungGenerationSizeMb: 24 };

let pool: Promise<Piscina> | undefined;

/** Calls the default export of `NAME.worker.ts`, wherever under src/main it lives, on a pool thread. */
export async function runInWorker<Name extends keyof Workers>(
  name: Name,
  input: Parameters<Workers[Name]>[0],
  signal?: AbortSignal,
): Promise<Awaited<ReturnType<Workers[Name]>>> {
  pool ??= startPool();
  try {
    return await (await pool).run(input, { filename: installedPath('dist/workers', `${name}.cjs`), signal });
  } catch (error) {
    signal?.throwIfAborted();
    // An error loses its class between threads, but keeps the stack that names it.
    if (error instanceof Error && error.stack?.startsWith('Refusal:')) throw new Refusal(error.message);
    throw error;
  }
}

async function startPool(): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  const options = { minThreads: 0, maxThreads: WORKER_COUNT, idleTimeout: 10_000, resourceLimits: HEAP };
  // A task's own errors reject its promise. These belong to none, as when a cancelled task answers all the same.
  return new Piscina(options).on('error', () => {});
}
