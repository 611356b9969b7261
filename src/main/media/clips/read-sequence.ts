import { basename } from 'node:path';
import { DEFAULT_RATE, type Rate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted, firstFew } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { sha256 } from '../../system/index.ts';
import { cachedJson } from '../cache.ts';
import { type Clip, type Coding, type Content, DEVELOPED, PAINTED, type Size } from '../clip.ts';
import { inspect, logPictures, pixelKinds } from '../ffmpeg/inspect.ts';
import { showsDamage } from '../ffmpeg/log.ts';
import { developImages } from '../images/develop.ts';
import { imageInput } from '../images/feed.ts';
import { type ImageFile, isPlain, shownSize } from '../images/image.ts';
import { damagedImage, readHeader } from '../images/read-header.ts';
import { hasTransparency } from '../images/samples.ts';
import { hashFiles } from './file-hashes.ts';
import { type FoundMedia, findMedia } from './find-media.ts';

type Inspection = Awaited<ReturnType<typeof inspect>>;
type Listed = Omit<ImageFile, 'bytes' | 'profile'> & { isPlain: boolean };

/** What the bytes say, whatever the files are called. */
interface Survey extends Size {
  coding: Coding;
  /** Hashes of the files that are not of the commonest size. */
  misfits: string[];
  warnings: string[];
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
    warnings: [
      ...found.warnings,
      ...picture.warnings,
      ...gapWarning(numbers),
      ...sizeWarning(oddFiles, picture),
    ],
  };
}

async function survey(distinct: Map<string, string>, work: Work): Promise<Survey> {
  const files = [...distinct.values()];
  const headers = await headersOf(files, work);
  const { decoder = DEVELOPED } = headers.every((header) => header.isPlain) ? (headers[0] as Listed) : {};
  const kinds = await (decoder === DEVELOPED ? developAll(headers, work) : inspectAll(files, decoder, work));
  const sized = [...distinct.keys()].map((hash, index) => ({
    hash,
    size: shownSize(headers[index] as Listed),
  }));
  const bySize = Map.groupBy(sized, ({ size }) => `${size.width}x${size.height}`);
  const [usual = [], ...others] = [...bySize.values()].sort((a, b) => b.length - a.length);
  return {
    ...(usual[0]?.size as Size),
    misfits: others.flat().map(({ hash }) => hash),
    warnings: [...new Set(headers.flatMap(({ warning }) => warning ?? []))],
    coding: {
      ...PAINTED,
      ...kinds,
      decoder,
      hasMixedSizes: others.length > 0,
      isLossy: headers.some(({ isLossy }) => isLossy),
    },
  };
}

async function headersOf(files: string[], { signal, report }: Work): Promise<Listed[]> {
  const headers: Listed[] = [];
  for (const file of files) {
    signal?.throwIfAborted();
    report?.({ label: 'Reading the frames', done: headers.length, total: files.length });
    const image = await readHeader(file);
    const { bytes, profile, ...header } = image;
    const [first = header] = headers;
    if (header.format !== first.format) {
      throw new Refusal(
        `${file} is in another format than ${basename(first.path)}. Export all frames in one format.`,
      );
    }
    headers.push({ ...header, isPlain: isPlain(image) });
  }
  return headers;
}

async function developAll(headers: Listed[], { signal, report }: Work): Promise<Partial<Coding>> {
  let [done, hasAlpha] = [0, false];
  for await (const { data } of developImages(
    headers.map(({ path }) => path),
    { signal },
  )) {
    // A black frame looks like an empty one, so it cannot show that an unused channel is alpha after all.
    const mayBeBlack = headers[done]?.alpha === 'doubtful' && !data.some(Boolean);
    hasAlpha ||= !mayBeBlack && hasTransparency(data);
    report?.({ label: 'Checking the frames', done: ++done, total: headers.length });
  }
  return { hasAlpha };
}

async function inspectAll(files: string[], decoder: string, work: Work): Promise<Partial<Coding>> {
  const inspection = await decodeAll(files, decoder, work);
  if (!isWhole(inspection, files)) throw damagedImage(await firstDamaged(files, decoder, work));
  return { colour: inspection.colour, ...pixelKinds(inspection.pictures) };
}

function decodeAll(files: string[], decoder: string, { signal, report }: Work): Promise<Inspection> {
  return inspect({
    inputs: [imageInput(files, { decoder, hasAlpha: true })],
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
