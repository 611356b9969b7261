// A clip's pictures at the size of its panel, ready to be fetched by index.
import { open, stat } from 'node:fs/promises';
import { cached, capInBytes, entryPath, PROXY } from '../cache.ts';
import type { Run } from '../ffmpeg/run.ts';
import { type Cut, decode, decodedPictures } from '../pictures/decode.ts';
import { RAW } from '../pictures/piped-pictures.ts';
import { byteLength } from '../pictures/yuv.ts';

export interface Reel extends AsyncDisposable {
  /** Fills `into` with one picture, counted from the start of the cut. */
  read(index: number, into: Buffer): Promise<void>;
  /** Refuses if the pictures that were read turn out to be damaged. */
  finish(): Promise<void>;
}

/** Of the cache's cap. By default that is about half a minute of 16:9. */
const MAX_PROXY_SHARE = 1 / 8;

/**
 * A shot's pictures are kept as a proxy, uncompressed, which costs the next strip neither time nor
 * quality. A long clip would fill the disk that way, so it is decoded as it is read.
 */
export async function openReel(cut: Cut, run: Pick<Run, 'signal' | 'onFrames'>): Promise<Reel> {
  const { clip, pictures, look } = cut;
  const bytes = byteLength(look) * (pictures.end - pictures.start);
  if (bytes > capInBytes() * MAX_PROXY_SHARE) return liveReel(cut, run.signal);
  const file = await cached(
    {
      path: entryPath([clip.digest, pictures, look], PROXY),
      read: async (path) => ((await stat(path)).size === bytes ? open(path, 'r+') : null),
      make: (draft) => decode(cut, 'yuv420p', { options: RAW, to: draft }, run),
    },
    run.signal,
  );
  const keepInUse = setInterval(() => file.utimes(new Date(), new Date()).catch(() => {}), 10_000);
  return {
    async read(index, into): Promise<void> {
      await file.read(into, 0, into.length, index * into.length);
    },
    async finish(): Promise<void> {},
    async [Symbol.asyncDispose](): Promise<void> {
      clearInterval(keepInUse);
      await file.close();
    },
  };
}

/** Reads forwards; going back, as a cycle does, starts the decoder again. */
function liveReel(cut: Cut, signal?: AbortSignal): Reel {
  const start = (): AsyncGenerator<Buffer, void> =>
    decodedPictures(cut, 'yuv420p', byteLength(cut.look), signal);
  let pictures = start();
  let next = 0;
  return {
    async read(index, into): Promise<void> {
      if (index < next) {
        await pictures.return();
        [pictures, next] = [start(), 0];
      }
      for (; next < index; next++) await pictures.next();
      (await pictures.next()).value?.copy(into);
      next++;
    },
    async finish(): Promise<void> {
      while (!(await pictures.next()).done);
    },
    async [Symbol.asyncDispose](): Promise<void> {
      await pictures.return();
    },
  };
}
