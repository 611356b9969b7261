import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import { hasCode, userMessage } from '../../system/index.ts';
import { type Digests, FilePass, type Read } from './pass.ts';

export interface Batch {
  root: string;
  reads: Read[];
  /** Both are shared with the caller. A thread that was killed instead might still be writing as it cleans up. */
  bytesDone: BigInt64Array;
  mustStop: Int32Array;
}

/** Small enough to stay in the processor's cache between the read and the hash. */
const buffer = Buffer.allocUnsafe(1 << 18);

/** Null for a file that a failing disk cannot give back. */
export default function readBatch(batch: Batch): (Digests | null)[] {
  return batch.reads.map((read) => {
    try {
      return Atomics.load(batch.mustStop, 0) ? null : readOne(read, batch);
    } catch (error) {
      if (hasCode(error, 'EIO')) return null;
      // An error's code and path do not cross between threads.
      const message = userMessage(error);
      throw message === null ? error : new Refusal(message);
    }
  });
}

function readOne(read: Read, { root, bytesDone, mustStop }: Batch): Digests | null {
  const path = join(root, read.name);
  const fd = openSync(path, 'r');
  try {
    const before = fstatSync(fd);
    using pass = new FilePass(read, before);
    for (let length = readSync(fd, buffer); length > 0; length = readSync(fd, buffer)) {
      if (Atomics.load(mustStop, 0)) return null;
      pass.take(buffer.subarray(0, length));
      Atomics.add(bytesDone, 0, BigInt(length));
    }
    if (read.copyTo && fstatSync(fd).mtimeMs !== before.mtimeMs)
      throw new Refusal(`${path} changed while it was being copied. Let it be finished, and try again.`);
    return pass.end();
  } finally {
    closeSync(fd);
  }
}
