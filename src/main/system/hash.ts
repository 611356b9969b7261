// Hashes, and the stamps that show a change without reading a file.
import { createHash, hash, timingSafeEqual } from 'node:crypto';
import { type Stats, statSync } from 'node:fs';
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

/**
 * Differs once any of the paths is written, replaced, made or removed. It works on network shares, where no
 * events come.
 */
export function stampOf(paths: string[]): string {
  const marks = paths.map((path) => {
    const stats = look(path);
    return stats ? `${stats.ino},${stats.size},${stats.ctimeMs}` : '';
  });
  return sha256(marks.join(';')).slice(0, 24);
}

/** In milliseconds since 1970. A copy can keep its original's time of modification, but not this one. */
export function lastChange(paths: string[]): number {
  return paths.reduce((latest, path) => Math.max(latest, look(path)?.ctimeMs ?? 0), 0);
}

/** A time well in the future comes from another machine's clock, and is not waited for. */
export function hasSettled(paths: string[], milliseconds: number): boolean {
  return Math.abs(Date.now() - lastChange(paths)) > milliseconds;
}

/** Synchronous, since it is several times faster so, and a rack asks about tens of thousands of paths. */
function look(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
