// A clip's pictures as shades of grey, for measuring.
import { ahead } from '../system/ahead.ts';
import type { Clip, Size, Span } from './clip.ts';
import { decodedPictures } from './decoded-pictures.ts';
import { requireUnchanged } from './file-hashes.ts';
import { greyOfPng } from './grey-png.ts';
import { imageDecoder } from './images.ts';
import { openImage } from './open-clip.ts';

/** One byte a pixel, row by row, with any transparency laid over white. */
export interface Grey extends Size {
  data: Uint8Array;
}

/** How many files are decoded at once. */
export const READ_AHEAD = 3;

/** Yields each stored picture in the span, at this size. The bytes are overwritten by the next, so copy any to keep. */
export async function* greyPictures(
  clip: Clip,
  { width, height }: Size = clip,
  signal?: AbortSignal,
  pictures: Span = { start: 0, end: clip.starts.length },
): AsyncGenerator<Grey, void> {
  const { media, coding, hashes } = clip;
  const isPlainPng = media.kind === 'sequence' && coding.decoder === 'png' && !coding.hasMixedSizes;
  if (!isPlainPng || width !== clip.width || height !== clip.height)
    return yield* throughFfmpeg(clip, { width, height }, pictures, signal);
  const files = media.files.slice(pictures.start, pictures.end);
  yield* ahead(files.entries(), READ_AHEAD, async ([index, file]) => {
    signal?.throwIfAborted();
    const grey = await greyOfPng(file);
    return grey?.width === width && grey.height === height
      ? grey
      : onePicture(clip, pictures.start + index, signal);
  });
  await requireUnchanged(files, hashes.slice(pictures.start), signal);
}

/** One image, whatever sequence it is part of. */
export async function greyOfImage(path: string, signal?: AbortSignal): Promise<Grey> {
  signal?.throwIfAborted();
  const grey = (await imageDecoder(path)) === 'png' ? await greyOfPng(path) : null;
  return grey ?? onePicture(await openImage(path, { signal }), 0, signal);
}

async function onePicture(clip: Clip, start: number, signal?: AbortSignal): Promise<Grey> {
  const [grey] = await Array.fromAsync(throughFfmpeg(clip, clip, { start, end: start + 1 }, signal));
  return grey as Grey;
}

async function* throughFfmpeg(
  clip: Clip,
  { width, height }: Size,
  pictures: Span,
  signal?: AbortSignal,
): AsyncGenerator<Grey, void> {
  const cut = { clip, pictures, look: { width, height } };
  for await (const data of decodedPictures(cut, 'gray', width * height, signal))
    yield { width, height, data };
}
