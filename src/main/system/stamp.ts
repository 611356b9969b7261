// Noticing that files have changed, without reading them. It works on network shares, where no events come.
import { type Stats, statSync } from 'node:fs';
import { sha256 } from './hash.ts';

/** Differs once any of the paths is written, replaced, made or removed. */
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
