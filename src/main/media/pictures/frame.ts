// One frame of any clip, with nothing lost.
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { type Clip, DEVELOPED, type Pixels } from '../clip.ts';
import { requireUnchanged } from '../clips/file-hashes.ts';
import { developImage } from '../images/develop.ts';
import { pictureOnFrame } from '../strips/schedule.ts';
import { decodedPictures } from './decode.ts';

/** The frame, counted from 0, at the clip's own size. Nothing is cached. */
export async function decodeFrame(clip: Clip, frame: number, { signal }: Work = {}): Promise<Pixels> {
  const { width, height, frames, starts, media, coding } = clip;
  if (!(Number.isInteger(frame) && frame >= 0 && frame < frames))
    throw new Refusal(`${media.files[0]} has no frame ${frame}. Its frames run from 0 to ${frames - 1}.`);
  const start = pictureOnFrame(starts, frame);
  // ffmpeg would only pass such a picture on, and cannot hold the largest.
  if (media.kind === 'sequence' && coding.decoder === DEVELOPED && !coding.hasMixedSizes) {
    const file = media.files[start] as string;
    const pixels = await developImage(file, { signal, hasAlpha: coding.hasAlpha });
    await requireUnchanged([file], clip.hashes.slice(start), signal);
    return pixels;
  }
  const cut = { clip, pictures: { start, end: start + 1 }, look: { width, height, keepsAlpha: true } };
  const [data] = await Array.fromAsync(decodedPictures(cut, 'rgba', width * height * 4, signal));
  return { width, height, data: data as Buffer };
}
