// A clip's pictures as shades of grey, for measuring.
import { ahead } from '../../system/index.ts';
import type { Clip, Size, Span } from '../clip.ts';
import { requireUnchanged } from '../clips/file-hashes.ts';
import { imageDecoder } from '../clips/images.ts';
import { openImage } from '../clips/open-clip.ts';
import { decodedPictures } from './decode.ts';
import { greyOfPng } from './png-grey.ts';

/** One byte a pixel, row by row, with any transparency laid over white. */
export interface Grey extends Size {
  data: Uint8Array;
}

/** How many files are decoded at once. */
export const READ_AHEAD = 3;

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

/** One image, whatever sequence it is part of. */
export async function greyOfImage(path: string, signal?: AbortSignal): Promise<Grey> {
  signal?.throwIfAborted();
  const grey = (await imageDecoder(path)) === 'png' ? await greyOfPng(path) : null;
  if (grey) return grey;
  const clip = await openImage(path, { signal });
  return (await Array.fromAsync(throughFfmpeg(clip, clip, { start: 0, end: 1 }, signal)))[0] as Grey;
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
