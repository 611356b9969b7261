// A clip's pictures as shades of grey, for measuring.
import { readFile, writeFile } from 'node:fs/promises';
import { ahead } from '../../system/index.ts';
import { cached, entryPath } from '../cache.ts';
import type { Clip, Size, Span } from '../clip.ts';
import { requireUnchanged } from '../clips/file-hashes.ts';
import { developImage, READ_AHEAD } from '../images/develop.ts';
import { isPlain } from '../images/image.ts';
import { readHeader } from '../images/read-header.ts';
import { decodedPictures } from './decode.ts';
import { greyOfPng, shadeAt } from './png-grey.ts';

/** One byte a pixel, row by row, with any transparency laid over white. */
export interface Grey extends Size {
  data: Uint8Array;
}

/** Yields each stored picture in the span, at this size. */
export async function* greyPictures(
  clip: Clip,
  { width, height }: Size = clip,
  signal?: AbortSignal,
  pictures: Span = { start: 0, end: clip.starts.length },
): AsyncGenerator<Grey, void> {
  const { media, coding, hashes } = clip;
  const isQuick =
    media.kind === 'sequence' && coding.decoder === 'png' && width === clip.width && height === clip.height;
  const files = isQuick ? media.files.slice(pictures.start, pictures.end) : [];
  let { start } = pictures;
  for await (const grey of ahead(files, READ_AHEAD, greyOfPng)) {
    signal?.throwIfAborted();
    if (grey?.width !== width || grey.height !== height) break;
    yield grey;
    start++;
  }
  await requireUnchanged(files, hashes.slice(pictures.start), signal);
  if (start < pictures.end) yield* throughFfmpeg(clip, { width, height }, { ...pictures, start }, signal);
}

/** All of a clip's pictures at once, through the cache, so the size must be small. */
export function keptGreyPictures(clip: Clip, { width, height }: Size, signal?: AbortSignal): Promise<Grey[]> {
  const bytes = width * height;
  const make = async (draft: string): Promise<void> => {
    const pictures = await Array.fromAsync(greyPictures(clip, { width, height }, signal), ({ data }) => data);
    await writeFile(draft, Buffer.concat(pictures), { flush: true });
  };
  const read = async (path: string): Promise<Grey[] | null> => {
    const all = await readFile(path);
    if (all.length !== bytes * clip.starts.length) return null;
    return clip.starts.map((_, at) => ({ width, height, data: all.subarray(at * bytes, (at + 1) * bytes) }));
  };
  const path = entryPath(['grey', clip.digest, clip.starts.length, width, height], 'grey');
  return cached({ path, read, make }, signal);
}

/** One image, whatever sequence it is part of. */
export async function greyOfImage(path: string, signal?: AbortSignal): Promise<Grey> {
  signal?.throwIfAborted();
  const image = await readHeader(path);
  const quick = isPlain(image) && image.format === 'PNG' ? await greyOfPng(path) : null;
  if (quick) return quick;
  const { width, height, data } = await developImage(path, { signal });
  const greys = new Uint8Array(width * height);
  for (let pixel = 0; pixel < greys.length; pixel++) greys[pixel] = shadeAt(data, 4 * pixel, 4, null);
  return { width, height, data: greys };
}

async function* throughFfmpeg(
  clip: Clip,
  { width, height }: Size,
  pictures: Span,
  signal?: AbortSignal,
): AsyncGenerator<Grey, void> {
  const cut = { clip, pictures, look: { width, height } };
  for await (const data of decodedPictures(cut, 'gray', width * height, signal))
    yield { width, height, data: new Uint8Array(data) };
}
