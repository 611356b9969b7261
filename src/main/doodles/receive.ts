// The bytes of a file, from this machine or from a web address.
import { createHash } from 'node:crypto';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { isAddress, openIncoming } from '../system/index.ts';

interface Wanted {
  /** For progress: "the model". */
  name: string;
  /** In bytes. A longer file is refused. */
  limit: number;
  /** Keep only the whole lines within this many bytes. The rest is read only if its hash is wanted. */
  head?: number;
  /** Of the whole file, in hex. */
  sha256?: string;
}

export async function receive(source: string, wanted: Wanted, { signal, report }: Work): Promise<Buffer> {
  const { name, limit, head = Infinity } = wanted;
  const expected = wanted.sha256 === undefined ? null : parseHash(wanted.sha256);
  const enough = expected ? Infinity : head;
  const { size, chunks } = await openIncoming(source, signal);
  const total = size && Math.min(size, enough);
  const label = `${isAddress(source) ? 'Downloading' : 'Reading'} ${name}`;
  const hash = createHash('sha256');
  const kept: Uint8Array[] = [];
  let done = 0;
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    if (done <= head) kept.push(chunk);
    hash.update(chunk);
    done += chunk.length;
    if (done > enough) break;
    if (Math.max(done, total ?? 0) > limit)
      throw new Refusal(`${source} is larger than the limit of ${limit / 2 ** 20} MB for ${name}.`);
    report?.({ label, done, total });
  }
  const found = hash.digest('hex');
  if (expected && found !== expected)
    throw new Refusal(`${source} has the SHA-256 ${found}, not ${expected}. Check where it is from.`);
  const bytes = Buffer.concat(kept);
  return done > head ? wholeLines(bytes.subarray(0, head), source) : bytes;
}

function parseHash(text: string): string {
  const hash = text.trim().toLowerCase();
  if (/^[0-9a-f]{64}$/.test(hash)) return hash;
  throw new Refusal(`"${text}" is not a SHA-256. Give its 64 hexadecimal digits.`);
}

function wholeLines(bytes: Buffer, source: string): Buffer {
  const end = Math.max(bytes.lastIndexOf('\n'), bytes.lastIndexOf('\r'));
  if (end < 0) throw new Refusal(`${source} is not in lines. Give a file with one record on each line.`);
  return bytes.subarray(0, end + 1);
}
