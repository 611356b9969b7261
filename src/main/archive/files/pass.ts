// One pass over a file's bytes, which hashes them, copies them, or both.
import { createHash, type Hash } from 'node:crypto';
import { closeSync, fsyncSync, futimesSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { nameFile } from '../../system/index.ts';

/** In hex, by algorithm. */
export type Digests = Record<string, string>;

export interface Read {
  name: string;
  size: number;
  algorithms: string[];
  /** A path where there is no file yet. */
  copyTo?: string;
  /** The copy is writable even if the original is not. */
  unlocks?: boolean;
}

/** What a copy keeps besides the bytes. */
interface Traits {
  mode: number;
  mtime: Date;
}

const PERMISSIONS = 0o777;
const OWNER_MAY_READ = 0o400;
export const OWNER_MAY_WRITE = 0o200;

/** Synchronous, which for small files is several times faster. */
export class FilePass {
  readonly #hashes: [string, Hash][];
  readonly #copy: { fd: number; path: string; mtime: Date } | undefined;

  constructor({ algorithms, copyTo: path, unlocks }: Read, { mode, mtime }: Traits) {
    this.#hashes = algorithms.map((algorithm) => [algorithm, createHash(algorithm)]);
    if (path === undefined) return;
    mkdirSync(dirname(path), { recursive: true });
    const permissions = (mode & PERMISSIONS) | OWNER_MAY_READ | (unlocks ? OWNER_MAY_WRITE : 0);
    this.#copy = { fd: openSync(path, 'wx', permissions), path, mtime };
  }

  take(bytes: Uint8Array): void {
    for (const [, hash] of this.#hashes) hash.update(bytes);
    this.#onCopy((fd) => writeFileSync(fd, bytes));
  }

  end(): Digests {
    this.#onCopy((fd, mtime) => {
      futimesSync(fd, mtime, mtime);
      fsyncSync(fd);
    });
    return Object.fromEntries(this.#hashes.map(([algorithm, hash]) => [algorithm, hash.digest('hex')]));
  }

  [Symbol.dispose](): void {
    this.#onCopy((fd) => closeSync(fd));
  }

  #onCopy(act: (fd: number, mtime: Date) => void): void {
    try {
      if (this.#copy) act(this.#copy.fd, this.#copy.mtime);
    } catch (error) {
      throw nameFile(error, this.#copy?.path as string);
    }
  }
}
