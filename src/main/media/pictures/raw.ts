// Raw pictures, and piping them into ffmpeg.
import { PassThrough } from 'node:stream';
import type { Size } from '../clip.ts';
import type { Output } from '../ffmpeg/run.ts';

export const RAW = ['-f', 'rawvideo'];

const BLACK = 16;
const WHITE = 235;
const NO_COLOUR = 128;

/** The options of an input that is piped in as raw pictures. */
export function rawInput(format: 'rgb0' | 'yuv420p', { width, height }: Size): string[] {
  return [...RAW, '-pixel_format', format, '-video_size', `${width}x${height}`];
}

type Piping = (output: Output, signal: AbortSignal) => Promise<unknown>;

/** Nearly the finest that ffmpeg makes. More threads would hold the first pictures back. */
const JPEGS = ['-c:v', 'mjpeg', '-q:v', '2', '-huffman', 'default', '-threads', '1', '-f', 'image2pipe'];
/** Nowhere else in ffmpeg's JPEGs do these two bytes stand together. */
const END_OF_JPEG = Buffer.from([0xff, 0xd9]);

/** The raw pictures that `run` has ffmpeg write. Yields the same buffer of `bytes` each time, filled anew. */
export async function* pipedPictures(
  run: Piping,
  bytes: number,
  signal?: AbortSignal,
): AsyncGenerator<Buffer, void> {
  const picture = Buffer.alloc(bytes);
  let filled = 0;
  for await (const chunk of pipedChunks(run, RAW, signal)) {
    for (let used = 0; used < chunk.length; ) {
      const copied = chunk.copy(picture, filled, used);
      used += copied;
      filled = (filled + copied) % picture.length;
      if (filled === 0) yield picture;
    }
    // Frees the chunk now. The collector would let 64 MB of them pile up first.
    if (chunk.length === chunk.buffer.byteLength) chunk.buffer.transfer(0);
  }
}

/** The same as JPEGs, which are a tenth as much to pipe. */
export async function* pipedJpegs(run: Piping, signal?: AbortSignal): AsyncGenerator<Buffer, void> {
  let rest = Buffer.alloc(0);
  for await (const chunk of pipedChunks(run, JPEGS, signal)) {
    const searched = Math.max(0, rest.length - 1);
    rest = Buffer.concat([rest, chunk]);
    for (let end = rest.indexOf(END_OF_JPEG, searched); end >= 0; end = rest.indexOf(END_OF_JPEG)) {
      yield rest.subarray(0, end + END_OF_JPEG.length);
      rest = rest.subarray(end + END_OF_JPEG.length);
    }
  }
}

async function* pipedChunks(
  run: Piping,
  options: string[],
  signal?: AbortSignal,
): AsyncGenerator<Buffer<ArrayBuffer>, void> {
  const leaving = new AbortController();
  // In object mode, chunks arrive as they were read, and are not first joined into new ones.
  const pipe = new PassThrough({ objectMode: true });
  const either = signal ? AbortSignal.any([signal, leaving.signal]) : leaving.signal;
  const decoding = run({ options, to: pipe }, either).then(
    () => pipe.end(),
    (error) => pipe.destroy(error),
  );
  try {
    yield* pipe;
  } finally {
    leaving.abort();
    await decoding;
  }
}

/** Raw pictures in yuv420p: a plane of brightness, then two planes of colour at half the size. */
export function byteLength({ width, height }: Size): number {
  return width * height + 2 * Math.ceil(width / 2) * Math.ceil(height / 2);
}

export function whitePicture(size: Size): Buffer {
  return Buffer.alloc(byteLength(size), NO_COLOUR).fill(WHITE, 0, size.width * size.height);
}

export function blackPicture(size: Size): Buffer {
  return whitePicture(size).fill(BLACK, 0, size.width * size.height);
}

/** A canvas's pixels, by their green, as a picture with no colour. */
export function greyPicture(rgba: Uint8Array, size: Size): Buffer {
  const picture = blackPicture(size);
  for (let pixel = 0; pixel < size.width * size.height; pixel++)
    picture[pixel] = BLACK + ((WHITE - BLACK) * (rgba[4 * pixel + 1] as number)) / 255;
  return picture;
}

/** Copies a picture into a larger one, at an even `x` and `y`. */
export function paste(
  picture: Buffer,
  size: Size,
  canvas: Buffer,
  canvasSize: Size,
  x: number,
  y: number = 0,
): void {
  let [from, plane] = [0, 0];
  for (const shrink of [1, 2, 2]) {
    const [width, height] = [Math.ceil(size.width / shrink), Math.ceil(size.height / shrink)];
    const stride = canvasSize.width / shrink;
    for (let row = 0; row < height; row++, from += width) {
      picture.copy(canvas, plane + (y / shrink + row) * stride + x / shrink, from, from + width);
    }
    plane += (stride * canvasSize.height) / shrink;
  }
}
