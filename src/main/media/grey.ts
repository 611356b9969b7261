// A clip's pictures as shades of grey, for measuring.
import type { Clip, Size, Span } from './clip.ts';
import { decodedPictures } from './decoded-pictures.ts';

/** One byte a pixel, row by row, with any transparency laid over white. */
export interface Grey extends Size {
  data: Uint8Array;
}

/** Yields each stored picture in the span, at this size. The bytes are overwritten by the next, so copy any to keep. */
export async function* greyPictures(
  clip: Clip,
  { width, height }: Size = clip,
  signal?: AbortSignal,
  pictures: Span = { start: 0, end: clip.starts.length },
): AsyncGenerator<Grey, void> {
  const cut = { clip, pictures, look: { width, height } };
  for await (const data of decodedPictures(cut, 'gray', width * height, signal))
    yield { width, height, data };
}
