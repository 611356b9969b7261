// An animated WebP is a movie that ffmpeg 5 cannot read, so sharp gives its pictures.
import {
  type Content,
  checkFrames,
  checkSize,
  DEVELOPED,
  PAINTED,
  type Pixels,
  type Size,
  type Span,
} from '../clip.ts';
import { isSrgb } from '../images/profile.ts';
import { readImage, refuseDamaged } from '../images/read-header.ts';
import { withSharp } from '../images/sharp.ts';
import { delayTiming } from './timing.ts';

const BATCH_PIXELS = 2 ** 26;

export async function readAnimatedWebp(path: string): Promise<Content> {
  const bytes = await readImage(path);
  const {
    width,
    height,
    delay = [0],
    hasAlpha,
  } = await (await withSharp(bytes)).metadata().catch(refuseDamaged(path));
  const timing = delayTiming(delay);
  checkSize(path, { width, height });
  checkFrames(path, timing.frames);
  return {
    width,
    height,
    ...timing,
    firstNumber: 0,
    keys: [],
    hasSound: false,
    warnings: [],
    coding: { ...PAINTED, decoder: DEVELOPED, hasAlpha, isNoisy: bytes.includes('VP8 ') },
  };
}

/** Each picture is painted over the one before, so they are taken many at a time. */
export async function* webpPictures(
  path: string,
  { start, end }: Span,
  { width, height }: Size,
): AsyncGenerator<Pixels> {
  const bytes = await readImage(path);
  const { icc } = await (await withSharp(bytes)).metadata().catch(refuseDamaged(path));
  const ignoreIcc = !icc || (await isSrgb(icc));
  const [length, most] = [width * height * 4, Math.ceil(BATCH_PIXELS / (width * height))];
  for (let page = start; page < end; page += most) {
    const run = await withSharp(bytes, { page, pages: Math.min(most, end - page), ignoreIcc });
    const data = await run.ensureAlpha().raw().toBuffer().catch(refuseDamaged(path));
    for (let at = 0; at < data.length; at += length)
      yield { width, height, data: data.subarray(at, at + length) };
  }
}
