import { basename } from 'node:path';
import { DEFAULT_RATE, type Rate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted, firstFew } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { sha256 } from '../../system/index.ts';
import { cachedJson } from '../cache.ts';
import { type Clip, type Coding, type Content, checkSize, type Size } from '../clip.ts';
import { displaySize, inspect, logPictures, pixelKinds } from '../ffmpeg/inspect.ts';
import { type Decoded, showsDamage } from '../ffmpeg/log.ts';
import { hashFiles } from './file-hashes.ts';
import { type FoundMedia, findMedia } from './find-media.ts';
import { imageDecoder, imageInput } from './images.ts';

type Inspection = Awaited<ReturnType<typeof inspect>>;

/** What the bytes say, whatever the files are called. */
interface Survey extends Size {
  coding: Coding;
  /** Hashes of the files that are not of the commonest size. */
  misfits: string[];
}

/** Opens these frames of a sequence, without the others that lie beside them. */
export async function openFrames(files: string[], fps: Rate = DEFAULT_RATE, work: Work = {}): Promise<Clip> {
  const whole = await findMedia(files[0] as string);
  const wanted = new Set(files);
  const numbers = whole.numbers.filter((_, index) => wanted.has(whole.files[index] as string));
  const hashes = await hashFiles(files, work);
  const content = await readSequence({ ...whole, files, numbers }, hashes, fps, work);
  return { ...content, media: { kind: 'sequence', files }, hashes, digest: sha256(hashes.join('\n')) };
}

export async function readSequence(
  found: FoundMedia,
  hashes: string[],
  fps: Rate,
  work: Work,
): Promise<Content> {
  const { files, numbers } = found;
  const distinct = new Map(hashes.map((hash, index) => [hash, files[index] as string]));
  const recipe = ['sequence', ...distinct.keys()];
  const { misfits, ...picture } = await cachedJson(recipe, () => survey(distinct, work), work.signal);
  const firstNumber = numbers[0] as number;
  const starts = numbers.map((number) => number - firstNumber);
  const oddHashes = new Set(misfits);
  const oddFiles = files.filter((_, index) => oddHashes.has(hashes[index] as string));
  return {
    ...picture,
    fps,
    frames: (starts.at(-1) as number) + 1,
    starts,
    firstNumber,
    keys: [],
    hasSound: false,
    warnings: [...found.warnings, ...gapWarning(numbers), ...sizeWarning(oddFiles, picture)],
  };
}

async function survey(distinct: Map<string, string>, work: Work): Promise<Survey> {
  const files = [...distinct.values()];
  const decoder = await commonDecoder(files);
  const inspection = await decodeAll(files, decoder, work);
  if (!isWhole(inspection, files)) {
    throw new Refusal(
      `${await firstDamaged(files, decoder, work)} is cut short or damaged. Export it again.`,
    );
  }
  const { pictures, colour } = inspection;
  const sized = [...distinct].map(([hash, file], index) => {
    const picture = pictures[index] as Decoded;
    // ffmpeg decodes these without complaint, but in the wrong colours.
    if (decoder === 'tiff' && picture.format.startsWith('yuv')) {
      throw new Refusal(`${file} is a TIFF with JPEG compression. Save it with LZW, ZIP or none.`);
    }
    const size = displaySize(picture);
    checkSize(file, size);
    return { hash, size };
  });
  const bySize = Map.groupBy(sized, ({ size }) => `${size.width}x${size.height}`);
  const [usual = [], ...others] = [...bySize.values()].sort((a, b) => b.length - a.length);
  const hasMixedSizes = others.length > 0;
  return {
    ...(usual[0]?.size as Size),
    misfits: others.flat().map(({ hash }) => hash),
    coding: {
      decoder,
      colour,
      ...pixelKinds(pictures),
      hasMixedSizes,
      isNoisy: false,
      startsAt: 0,
      seekTimes: null,
    },
  };
}

async function commonDecoder([first = '', ...rest]: string[]): Promise<string> {
  const decoder = await imageDecoder(first);
  for (const file of rest) {
    if ((await imageDecoder(file)) === decoder) continue;
    throw new Refusal(
      `${file} is in another format than ${basename(first)}. Export all frames in one format.`,
    );
  }
  return decoder;
}

function decodeAll(files: string[], decoder: string, { signal, report }: Work): Promise<Inspection> {
  return inspect({
    inputs: [imageInput(files, decoder)],
    outputs: [logPictures(files.length)],
    signal,
    onFrames: (done) => report?.({ label: 'Checking the frames', done, total: files.length }),
  });
}

function isWhole({ succeeded, complaints, pictures }: Inspection, files: string[]): boolean {
  return succeeded && pictures.length === files.length && !showsDamage(complaints);
}

/** ffmpeg does not say which picture it means, so the files are halved until one is left. */
async function firstDamaged(files: string[], decoder: string, work: Work): Promise<string> {
  if (files.length === 1) return files[0] as string;
  const half = files.slice(0, files.length >> 1);
  const isSound = isWhole(await decodeAll(half, decoder, { signal: work.signal }), half);
  return firstDamaged(isSound ? files.slice(half.length) : half, decoder, work);
}

function gapWarning(numbers: number[]): string[] {
  const gaps = numbers.slice(1).flatMap((next, index) => {
    const first = (numbers[index] as number) + 1;
    return first === next ? [] : [first === next - 1 ? `${first}` : `${first} to ${next - 1}`];
  });
  const missing = Number(numbers.at(-1)) - Number(numbers[0]) + 1 - numbers.length;
  if (missing === 0) return [];
  return [
    `${counted(missing, 'frame is', 'frames are')} missing (${firstFew(gaps)}). The drawing before is held.`,
  ];
}

function sizeWarning(files: string[], { width, height }: Size): string[] {
  if (files.length === 0) return [];
  const names = firstFew(files.map((file) => basename(file)));
  return [
    `${counted(files.length, 'frame is', 'frames are')} of another size (${names}), and fitted to ${width}×${height}.`,
  ];
}
