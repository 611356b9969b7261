import { createHash, hash, timingSafeEqual } from 'node:crypto';
import { open } from 'node:fs/promises';

/** SHA-256 in hex. Text is hashed as UTF-8. */
export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data);
}

export async function sha256OfFile(path: string, signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  await using file = await open(path);
  // One buffer for every read: a stream's chunks would pile up until the collector ran.
  const buffer = Buffer.allocUnsafe(Math.min((await file.stat()).size + 1, 1 << 20));
  for (;;) {
    signal?.throwIfAborted();
    const { bytesRead } = await file.read(buffer);
    if (bytesRead === 0) return hash.digest('hex');
    hash.update(buffer.subarray(0, bytesRead));
  }
}

/** Compares in constant time, so that a token cannot be guessed a character at a time. */
export function isSameSecret(a: string, b: string): boolean {
  return timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'));
}
