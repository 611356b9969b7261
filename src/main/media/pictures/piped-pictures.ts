import { PassThrough } from 'node:stream';
import type { Size } from '../clip.ts';
import type { Output } from '../ffmpeg/run.ts';

export const RAW = ['-f', 'rawvideo'];

/** The options of an input that is piped in as raw pictures. */
export function rawInput(format: 'rgb0' | 'yuv420p', { width, height }: Size): string[] {
  return [...RAW, '-pixel_format', format, '-video_size', `${width}x${height}`];
}

/** The raw pictures that `run` has ffmpeg write. Yields the same buffer of `bytes` each time, filled anew. */
export async function* pipedPictures(
  run: (output: Output, signal: AbortSignal) => Promise<unknown>,
  bytes: number,
  signal?: AbortSignal,
): AsyncGenerator<Buffer, void> {
  const leaving = new AbortController();
  // In object mode, chunks arrive as they were read, and are not first joined into new ones.
  const pipe = new PassThrough({ objectMode: true });
  const either = signal ? AbortSignal.any([signal, leaving.signal]) : leaving.signal;
  const decoding = run({ options: RAW, to: pipe }, either).then(
    () => pipe.end(),
    (error) => pipe.destroy(error),
  );
  const picture = Buffer.alloc(bytes);
  let filled = 0;
  try {
    for await (const chunk of pipe as AsyncIterable<Buffer<ArrayBuffer>>) {
      for (let used = 0; used < chunk.length; ) {
        const copied = chunk.copy(picture, filled, used);
        used += copied;
        filled = (filled + copied) % picture.length;
        if (filled === 0) yield picture;
      }
      // Frees the chunk now. The collector would let 64 MB of them pile up first.
      if (chunk.length === chunk.buffer.byteLength) chunk.buffer.transfer(0);
    }
  } finally {
    leaving.abort();
    await decoding;
  }
}
