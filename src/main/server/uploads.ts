// Files that the user picked or dropped. A page cannot know their paths, so it sends their bytes.

import { createWriteStream } from 'node:fs';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '../../common/refusal.ts';
import { cachePath, nameFile, namesInFolder, pathInside, unlessMissing } from '../system/index.ts';

const MAX_UPLOAD_BYTES = 64 * 2 ** 30;
const BATCH = /^[0-9a-f-]{36}$/;
const DEEPEST = 16;
const STALE_AFTER_MS = 24 * 60 * 60 * 1000;

const root = (): string => cachePath('uploads');

/** A batch is one thing that was picked: a file, or a folder of frames. It lasts until it is used. */
export class Uploads {
  readonly #batches = new Set<string>();

  /** Also clears away what a studio that was killed left behind. */
  static async start(): Promise<Uploads> {
    for (const name of await namesInFolder(root())) {
      const stats = await unlessMissing(stat(join(root(), name)));
      if (stats && Date.now() - stats.mtimeMs > STALE_AFTER_MS) await remove(name);
    }
    return new Uploads();
  }

  /** `name` is "FILE" or "FOLDER/FILE". A sheet's cels and a class's shots lie deeper. */
  async receive(batch: string, name: string, size: number, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    if (!BATCH.test(batch) || name.split('/').length > DEEPEST + 1 || name.includes('\0')) {
      throw new Refusal(`An upload needs a UUID for its batch, and a name ${DEEPEST} folders deep at most.`);
    }
    if (!(size <= MAX_UPLOAD_BYTES)) {
      throw new Refusal(`${name} must state its length, and be ${MAX_UPLOAD_BYTES / 2 ** 30} GB at most.`);
    }
    this.#batches.add(batch);
    await mkdir(join(root(), batch), { recursive: true });
    const path = await pathInside(join(root(), batch), name);
    await mkdir(dirname(path), { recursive: true });
    try {
      await pipeline(bytes, createWriteStream(path));
    } catch (error) {
      // A sequence that lacks a frame would still open, as the wrong take.
      await this.discard(batch);
      throw nameFile(error, root());
    }
  }

  /** Runs `task` with the path of each batch in place of its id, and then discards them. */
  async use<Batches extends Record<string, string | undefined>, Result>(
    batches: Batches,
    task: (paths: Batches) => Promise<Result>,
  ): Promise<Result> {
    const given = Object.entries(batches).filter((pair): pair is [string, string] => pair[1] !== undefined);
    try {
      const paths = await Promise.all(given.map(async ([field, batch]) => [field, await this.pathOf(batch)]));
      return await task(Object.fromEntries(paths));
    } finally {
      await Promise.all(given.map(([, batch]) => this.discard(batch)));
    }
  }

  async discard(batch: string): Promise<void> {
    if (this.#batches.delete(batch)) await remove(batch);
  }

  async discardAll(): Promise<void> {
    await Promise.all([...this.#batches].map((batch) => this.discard(batch)));
  }

  async pathOf(batch: string): Promise<string> {
    const [name, another] = this.#batches.has(batch) ? await readdir(join(root(), batch)) : [];
    if (name === undefined || another !== undefined)
      throw new Refusal('Choose one file, or one folder, again.');
    return join(root(), batch, name);
  }
}

/** Users know their files by name, not by where the upload was put. */
export function withoutUploadFolder(message: string): string {
  const [first = '', ...rest] = message.split(root() + sep);
  return first + rest.map((part) => part.replace(/^[0-9a-f-]{36}[\\/]/, '')).join('');
}

function remove(batch: string): Promise<void> {
  return rm(join(root(), batch), { recursive: true, force: true });
}
