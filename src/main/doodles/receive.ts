// The bytes of a file, from this machine or from a web address.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';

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

const STALL_SECONDS = 30;
const ADVICE = 'Check the address and the connection, or give a copy on this machine.';

interface Incoming {
  /** Null where it is not stated. */
  size: number | null;
  chunks: AsyncIterable<Uint8Array>;
}

export async function receive(source: string, wanted: Wanted, { signal, report }: Work): Promise<Buffer> {
  const { name, limit, head = Infinity } = wanted;
  const expected = wanted.sha256 === undefined ? null : parseHash(wanted.sha256);
  const enough = expected ? Infinity : head;
  const { size, chunks } = await (isAddress(source) ? downloadFile(source, signal) : readLocal(source));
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

async function readLocal(path: string): Promise<Incoming> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Refusal(`${path} is not a file. Give the file itself.`);
  return { size: stats.size, chunks: createReadStream(path) };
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

/** Fetching a file that the user has asked for. */
export function isAddress(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

export function parseAddress(text: string): URL {
  const url = URL.parse(text);
  if (url && isAddress(text)) return url;
  throw new Refusal(`"${text}" is not a web address. Give one that starts with https://.`);
}

/** Fetch itself rejects a body that is shorter than its stated length. To stop reading is to hang up. */
export async function downloadFile(
  address: string,
  signal?: AbortSignal,
  stallSeconds: number = STALL_SECONDS,
): Promise<Incoming> {
  const url = parseAddress(address);
  const connection = new AbortController();
  const either = AbortSignal.any([connection.signal, ...(signal ? [signal] : [])]);
  const inTime = async <T>(step: Promise<T>, failure: string): Promise<T> => {
    const stalled = new Refusal(`${address} sent nothing for ${stallSeconds} seconds. ${ADVICE}`);
    const timer = setTimeout(() => connection.abort(stalled), stallSeconds * 1000);
    try {
      return await step;
    } catch (error) {
      either.throwIfAborted();
      throw new Refusal(`${address} ${failure} (${causeOf(error as Error)}). ${ADVICE}`);
    } finally {
      clearTimeout(timer);
    }
  };

  const { status, headers, body } = await inTime(fetch(url, { signal: either }), 'could not be reached');
  if (status !== 200 || !body) {
    connection.abort();
    throw new Refusal(`${address} answered with status ${status}. ${ADVICE}`);
  }
  const reader = body.getReader();
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      for (;;) {
        const { done, value } = await inTime(reader.read(), 'broke off');
        if (done) return;
        yield value;
      }
    } finally {
      connection.abort();
    }
  }
  // The length of a compressed body says nothing of what it unpacks to.
  const size = headers.has('content-encoding') ? null : Number(headers.get('content-length')) || null;
  return { size, chunks: chunks() };
}

function causeOf({ cause, message }: Error): string {
  return (cause instanceof Error && cause.message) || message;
}
