// Lays a sheet's cels over one another, from the bottom up, on white.

import { cachedJson } from '../cache.ts';
import type { CelLayer, Coding, Content, Size, Span } from '../clip.ts';
import { everyPicture } from '../ffmpeg/inspect.ts';
import { type Input, runFfmpeg } from '../ffmpeg/run.ts';
import { imageInput } from '../images/feed.ts';
import { hasTransparency } from '../images/samples.ts';
import { pipedPictures, rawInput } from '../pictures/raw.ts';
import { cutShort } from './read-movie.ts';

const OPAQUE = 255;
const WHITE = 255;
/** Four bytes of 255, as a signed word. */
const SOLID_WHITE = -1;

export function celsInput(layers: CelLayer[], pictures: Span, size: Size): Input {
  return { options: rawInput('rgb0', size), from: flattened(layers, pictures, size) };
}

/** Goes by the pixels, since many images have an alpha channel that they do not use. */
export async function isOpaque(
  files: string[],
  hashes: string[],
  content: Content,
  signal?: AbortSignal,
): Promise<boolean> {
  const look = async (): Promise<boolean> => {
    for await (const cel of decodedCels(files, content.coding, content, signal))
      if (hasTransparency(cel)) return false;
    return true;
  };
  return !content.coding.hasAlpha || cachedJson(['opaque', hashes], look, signal);
}

async function* flattened(layers: CelLayer[], { start, end }: Span, size: Size): AsyncGenerator<Buffer> {
  await using decoders = new AsyncDisposableStack();
  const painters = layers.map(({ coding, dropsWhite, ...layer }) => {
    const shown = layer.shown.slice(start, end);
    const changes = shown.flatMap((file, index) => (file === null || file === shown[index - 1] ? [] : file));
    const cels = decoders.use(decodedCels(changes, coding, size));
    let cel: Buffer | undefined;
    return async (canvas: Buffer, index: number): Promise<void> => {
      const file = shown[index];
      if (!file) return;
      if (file !== shown[index - 1]) cel = (await cels.next()).value ?? undefined;
      if (!cel) throw cutShort(file);
      layOver(canvas, cel, dropsWhite);
    };
  });
  const canvas = Buffer.alloc(size.width * size.height * 4);
  for (let index = 0; index < end - start; index++) {
    canvas.fill(WHITE);
    for (const paint of painters) await paint(canvas, index);
    yield canvas;
  }
}

/** In RGBA. A cel of another size is centred, as OpenToonz places it. */
function decodedCels(
  files: string[],
  coding: Coding,
  { width, height }: Size,
  signal?: AbortSignal,
): AsyncGenerator<Buffer, void> {
  const centred = `format=rgba,pad='max(iw,${width})':'max(ih,${height})':-1:-1:black@0,crop=${width}:${height}`;
  return pipedPictures(
    ({ options, to }, leaving) =>
      runFfmpeg({
        inputs: [imageInput(files, coding)],
        outputs: [{ options: [...everyPicture(), '-vf', centred, ...options], to }],
        signal: leaving,
      }),
    width * height * 4,
    signal,
  );
}

/** Nearly every pixel of a cel is clear or solid, and those go a word at a time. */
function layOver(canvas: Buffer, cel: Buffer, dropsWhite: boolean): void {
  const [under, over] = [wordsOf(canvas), wordsOf(cel)];
  for (let pixel = 0; pixel < over.length; pixel++) {
    const word = over[pixel] as number;
    const alpha = word >>> 24;
    if (alpha === 0 || (dropsWhite && word === SOLID_WHITE)) continue;
    if (alpha === OPAQUE) under[pixel] = word;
    else {
      for (let at = 4 * pixel; at < 4 * pixel + 3; at++)
        canvas[at] = ((cel[at] as number) * alpha + (canvas[at] as number) * (OPAQUE - alpha) + 127) / OPAQUE;
    }
  }
}

function wordsOf({ buffer, byteOffset, length }: Buffer): Int32Array {
  return new Int32Array(buffer, byteOffset, length / 4);
}
