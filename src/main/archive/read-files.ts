// Hashing and copying many files, on every processor.
import type { Work } from '../../common/work.ts';
import { together } from '../media/together.ts';
import { runInWorker } from '../system/workers.ts';
import type { Digests, Read } from './pass.ts';
import type readBatch from './read-files.worker.ts';

/** A batch is worth a message to a thread, yet leaves no thread working long after the others. */
const BATCH_BYTES = 16 * 2 ** 20;
/** Opening a file costs about as much as hashing this many bytes. */
const BYTES_PER_FILE = 2 ** 14;
const PROGRESS_EVERY_MS = 100;

/** By name. A file that cannot be read is left out. */
export type Found = Map<string, Digests>;

export function sizeOf(files: { size: number }[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}

export async function readFiles(root: string, reads: Read[], label: string, work: Work): Promise<Found> {
  const bytesDone = new BigInt64Array(new SharedArrayBuffer(8));
  const mustStop = new Int32Array(new SharedArrayBuffer(4));
  const total = sizeOf(reads);
  const report = (): void => work.report?.({ label, done: Number(Atomics.load(bytesDone, 0)), total });
  const found: Found = new Map();
  const run = async (batch: Read[], signal: AbortSignal): Promise<void> => {
    if (batch === batches[0]) signal.addEventListener('abort', () => Atomics.store(mustStop, 0, 1));
    const results = await runInWorker<typeof readBatch>('read-files', {
      root,
      reads: batch,
      bytesDone,
      mustStop,
    });
    for (const [index, digests] of results.entries())
      if (digests) found.set((batch[index] as Read).name, digests);
  };
  const batches = inBatches(reads);
  report();
  work.signal?.throwIfAborted();
  using _reporting = setInterval(report, PROGRESS_EVERY_MS);
  await together(batches, run, work.signal);
  return found;
}

/** The largest files go first, so that the last to finish is a small one. */
function inBatches(reads: Read[]): Read[][] {
  const batches: Read[][] = [];
  let room = 0;
  for (const read of reads.toSorted((a, b) => b.size - a.size)) {
    if (room <= 0) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(read);
    room -= read.size + BYTES_PER_FILE;
  }
  return batches;
}
