// A file as it arrives, from this machine or from a web address.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Refusal } from '../../common/refusal.ts';

const STALL_SECONDS = 30;
const ADVICE = 'Check the address and the connection, or give a copy on this machine.';

interface Incoming {
  /** Null where it is not stated. */
  size: number | null;
  chunks: AsyncIterable<Uint8Array>;
}

export function openIncoming(source: string, signal?: AbortSignal): Promise<Incoming> {
  return isAddress(source) ? downloadFile(source, signal) : readLocal(source);
}

async function readLocal(path: string): Promise<Incoming> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Refusal(`${path} is not a file. Give the file itself.`);
  return { size: stats.size, chunks: createReadStream(path) };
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
