// Single images: posters, covers, and pictures that are not files of a sequence yet.
import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Sharp } from 'sharp';
import { isImageName } from '../../../common/media-formats.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { sha256, sha256OfFile } from '../../system/index.ts';
import { cached, cachedFolder, entryPath } from '../cache.ts';
import { type Clip, checkHeight, MAX_SIDE } from '../clip.ts';
import type { Look } from '../ffmpeg/filters.ts';
import { developImage } from '../images/develop.ts';
import { animatedFormat, readImage } from '../images/read-header.ts';
import { withSharp } from '../images/sharp.ts';
import { pictureOnFrame } from '../strips/schedule.ts';
import { decode } from './decode.ts';

const PNG = ['-c:v', 'png', '-f', 'image2pipe'];

/** The path of a cached folder that holds the images as a sequence, numbered from 1. */
export function stageStills(images: Buffer[], extension: string): Promise<string> {
  return cachedFolder(
    'stills',
    sha256(images.map((image) => sha256(image)).join()).slice(0, 40),
    async (draft) => {
      for (const [index, image] of images.entries())
        await writeFile(join(draft, `${String(index + 1).padStart(4, '0')}.${extension}`), image);
    },
  );
}

/** The path of a cached PNG of any image, SVG included, over white. */
export async function thumbnailOf(image: string, height: number): Promise<string> {
  const make = async (draft: string): Promise<void> => {
    const picture = (await pictureOf(image)).resize({ height, width: 4 * height, fit: 'inside' });
    await writeFile(
      draft,
      await picture.flatten({ background: 'white' }).png().toBuffer().catch(refuse(image)),
    );
  };
  return cached({
    path: entryPath([await sha256OfFile(image), height], 'png'),
    read: async (path) => path,
    make,
  });
}

/** The four drawings of a 2×2 sheet, in reading order, as PNGs. */
export async function quartersOf(sheet: string): Promise<Buffer[]> {
  const whole = await pictureOf(sheet);
  const size = await whole.metadata().catch(refuse(sheet));
  const [width, height] = [size.width >> 1, size.height >> 1];
  const quarter = (index: number): Promise<Buffer> =>
    whole
      .clone()
      .extract({ left: (index % 2) * width, top: (index >> 1) * height, width, height })
      .png()
      .toBuffer();
  return Promise.all([0, 1, 2, 3].map(quarter)).catch(refuse(sheet));
}

/** A cover may also be an SVG, or the first picture of an animation. */
async function pictureOf(path: string): Promise<Sharp> {
  if (!isImageName(path) || (await animatedFormat(path)))
    return withSharp(await readImage(path), { limitInputPixels: MAX_SIDE ** 2 });
  const { data, ...size } = await developImage(path);
  return withSharp(data, { raw: { ...size, channels: 4 } });
}

function refuse(path: string): () => never {
  return () => {
    throw new Refusal(`${path} is not an image that Sweatbox can read. Export it again.`);
  };
}

/** The path of a cached PNG of one frame, as a strip would show it. Past the end, the last frame is held. */
export async function posterOf(
  clip: Clip,
  frame: number,
  height: number,
  { signal }: Work = {},
): Promise<string> {
  return stillOf(clip, pictureOnFrame(clip.starts, frame), posterLook(clip, height), signal);
}

/** The same for each of many frames, from one run of ffmpeg. */
export async function postersOf(
  clip: Clip,
  frames: number[],
  height: number,
  { signal }: Work,
): Promise<string[]> {
  const shown = frames.map((frame) => pictureOnFrame(clip.starts, frame));
  const only = [...new Set(shown)].sort((a, b) => a - b);
  const pictures = { start: only[0] as number, end: (only.at(-1) as number) + 1 };
  const cut = { clip, pictures, only, look: posterLook(clip, height) };
  const folder = await cachedFolder(
    'stills',
    basename(entryPath([clip.digest, only, cut.look], 'png')),
    (draft) => {
      const output = {
        options: ['-c:v', 'png', '-f', 'image2'],
        to: join(draft.replaceAll('%', '%%'), '%d.png'),
      };
      return decode(cut, 'rgb24', output, { signal });
    },
  );
  return shown.map((picture) => join(folder, `${only.indexOf(picture) + 1}.png`));
}

function posterLook(clip: Clip, height: number): Look {
  checkHeight(height);
  return { width: Math.min(Math.ceil((clip.width * height) / clip.height - 0.5) || 1, MAX_SIDE), height };
}

/** The path of a cached PNG of one stored picture. */
export function stillOf(clip: Clip, picture: number, look: Look, signal?: AbortSignal): Promise<string> {
  const cut = { clip, pictures: { start: picture, end: picture + 1 }, look };
  return cached(
    {
      path: entryPath([clip.digest, picture, look], 'png'),
      read: async (path) => ((await readFile(path)).subarray(-8, -4).toString() === 'IEND' ? path : null),
      make: (draft) => decode(cut, 'rgb24', { options: PNG, to: draft }, { signal }),
    },
    signal,
  );
}
