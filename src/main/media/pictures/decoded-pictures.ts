import type { PixelFormat } from '../ffmpeg/filters.ts';
import { type Cut, decode } from './decode.ts';
import { pipedPictures } from './piped-pictures.ts';

/** Yields the same buffer of `bytes` each time, filled anew. */
export function decodedPictures(
  cut: Cut,
  format: PixelFormat,
  bytes: number,
  signal?: AbortSignal,
): AsyncGenerator<Buffer, void> {
  return pipedPictures((output, leaving) => decode(cut, format, output, { signal: leaving }), bytes, signal);
}
