// Hashing and copying many files, on every processor.
import { sum } from '../../../common/statistics.ts';
import type { Work } from '../../../common/work.ts';
import { runInWorker, together, WORKER_COUNT } from '../../system/index.ts';
import type { Digests, Read } from './pass.ts';

/** Less is not worth a message to a thread. */
const LEAST_BATCH_BYTES = 4e6;
/** Opening a file costs about as much as hashing this many bytes. */
const BYTES_PER_FILE = 16e3;
const PROGRESS_EVERY_MS = 100;

/** By name. A file that cannot be read is left out. */
export type ReadFiles = Map<string, Digests>;

export function sizeOf(files: { size: number }[]): number {
  return sum(files.map(({ size }) => size));
}

export async function readFiles(root: string, reads: Read[], label: string, work: Work): Promise<ReadFiles> {
  const bytesDone = new BigInt64Array(new SharedArrayBuffer(8));
  const mustStop = new Int32Array(new SharedArrayBuffer(4));
  const total = sizeOf(reads);
  const report = (): void => work.report?.({ label, done: Number(Atomics.load(bytesDone, 0)), total });
  const found: ReadFiles = new Map();
  const run = async (batch: Read[], signal: AbortSignal, place: number): Promise<void> => {
    // All the batches share one signal.
    if (place === 0) signal.addEventListener('abort', () => Atomics.store(mustStop, 0, 1));
    const task = { root, reads: batch, bytesDone, mustStop };
    const results = await runInWorker('read-files', task);
    for (const [index, digests] of results.entries())
      if (digests) found.set((batch[index] as Read).name, digests);
  };
  report();
  work.signal?.throwIfAborted();
  using _reporting = setInterval(report, PROGRESS_EVERY_MS);
  await together(inBatches(reads), run, work.signal);
  return found;
}

/** Large at first, so that no thread waits on a busy main one, and small at the end, so that all finish together. */
function inBatches(reads: Read[]): Read[][] {
  const batches: Read[][] = [];
  let left = sizeOf(reads) + reads.length * BYTES_PER_FILE;
  let room = 0;
  for (const read of reads.toSorted((a, b) => b.size - a.size)) {
    if (room <= 0) {
      batches.push([]);
      room = Math.max(LEAST_BATCH_BYTES, left / (2 * WORKER_COUNT));
    }
    batches.at(-1)?.push(read);
    room -= read.size + BYTES_PER_FILE;
    left -= read.size + BYTES_PER_FILE;
  }
  return batches;
}
