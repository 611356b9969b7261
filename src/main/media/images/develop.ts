// The one way from an image file to its picture. A library unpacks the samples; their alpha, light, profile,
// orientation and shape are then put right, as the header says.
import type { Sharp } from 'sharp';
import { ahead, runInWorker } from '../../system/index.ts';
import type { Pixels } from '../clip.ts';
import { EXACT_SCALER } from '../ffmpeg/filters.ts';
import { everyPicture } from '../ffmpeg/inspect.ts';
import { type Output, runFfmpeg } from '../ffmpeg/run.ts';
import { pipedPictures } from '../pictures/raw.ts';
import { type ImageFile, shownSize } from './image.ts';
import { ivfInput } from './ivf.ts';
import { isRgbProfile } from './profile.ts';
import { damagedImage, readHeader, refuseDamaged } from './read-header.ts';
import { fromFloats, placed, straighten, toBytes } from './samples.ts';
import { withSharp } from './sharp.ts';
import { asTiff, type Samples } from './tiff.ts';

interface Developing {
  signal?: AbortSignal;
  /** False once the whole sequence is known to have none. A black frame alone cannot show that. */
  hasAlpha?: boolean;
  /** Its colours are labels, which no profile may change. */
  isMask?: boolean;
}

/** How many files are decoded at once. */
export const READ_AHEAD = 3;
/** Like files share one ffmpeg, since starting it takes longer than most pictures do. */
const BATCH = { files: 24, pixels: 2 ** 26, bytes: 2 ** 28 };

export async function developImage(path: string, how: Developing = {}): Promise<Pixels> {
  return (await Array.fromAsync(developImages([path], how)))[0] as Pixels;
}

export async function* developImages(files: string[], how: Developing = {}): AsyncGenerator<Pixels, void> {
  for await (const batch of batchesOf(files, how)) {
    if (batch[0]?.unpacker === 'ffmpeg') yield* throughFfmpeg(batch, how.signal);
    else
      yield* ahead(batch, READ_AHEAD, (image) => develop(image, how.signal).catch(refuseDamaged(image.path)));
  }
}

async function* batchesOf(
  files: string[],
  { signal, hasAlpha, isMask }: Developing,
): AsyncGenerator<ImageFile[]> {
  const kindOf = (image: ImageFile): string => {
    const { width, height } = image.window ?? image;
    return [image.unpacker, image.decoder, image.isDeep, width, height].join();
  };
  let batch: ImageFile[] = [];
  for (const file of files) {
    signal?.throwIfAborted();
    const image = await readHeader(file);
    const share = Math.max(
      1 / BATCH.files,
      (image.width * image.height) / BATCH.pixels,
      image.bytes.length / BATCH.bytes,
    );
    if (batch[0] && (kindOf(batch[0]) !== kindOf(image) || share * (batch.length + 1) > 1)) {
      yield batch;
      batch = [];
    }
    const alpha = hasAlpha === false && image.alpha === 'doubtful' ? 'unused' : image.alpha;
    batch.push({ ...image, alpha, profile: isMask ? undefined : image.profile });
  }
  if (batch.length > 0) yield batch;
}

async function develop(image: ImageFile, signal?: AbortSignal): Promise<Pixels> {
  signal?.throwIfAborted();
  const { unpacker, bytes, profile, alpha } = image;
  if (unpacker === 'dwa') return fromSamples(await runInWorker('dwa', bytes, signal), image);
  if (unpacker === 'sharp') return fromSamples(await floatSamples(image), image);
  const pixels = await finish(await withSharp(bytes, { ignoreIcc: !profile }), image);
  if (alpha === 'unused') straighten(pixels.data, alpha);
  return squared(pixels, image);
}

async function* throughFfmpeg(batch: ImageFile[], signal?: AbortSignal): AsyncGenerator<Pixels, void> {
  const [first] = batch as [ImageFile];
  const { width, height } = first.window ?? first;
  const filters = `scale=${EXACT_SCALER},format=${first.isDeep ? 'rgba64le' : 'rgba'}`;
  const unpack = async (
    images: ImageFile[],
    { options, to }: Output,
    leaving: AbortSignal,
  ): Promise<void> => {
    let count = 0;
    const { succeeded, complaints } = await runFfmpeg({
      inputs: [
        ivfInput(
          images.map(({ bytes }) => bytes),
          first.decoder as string,
        ),
      ],
      outputs: [{ options: [...everyPicture(), '-vf', filters, ...options], to }],
      signal: leaving,
      onFrames: (written) => {
        count = written;
      },
    });
    if (succeeded && count === images.length && complaints.every((line) => line.includes('[warning]')))
      return;
    // ffmpeg does not say which picture it means.
    for (const image of images.length > 1 ? images : [])
      await unpack([image], { options, to: null }, leaving);
    throw damagedImage((images[0] as ImageFile).path);
  };
  const bytes = width * height * (first.isDeep ? 8 : 4);
  let index = 0;
  for await (const stored of pipedPictures(
    (output, leaving) => unpack(batch, output, leaving),
    bytes,
    signal,
  )) {
    const copy = new Uint8Array(stored);
    yield await fromSamples(first.isDeep ? new Uint16Array(copy.buffer) : copy, batch[index++] as ImageFile);
  }
}

/** As they are stored. Left to itself, sharp would take floats for linear light. */
async function floatSamples({ bytes }: ImageFile): Promise<Uint16Array> {
  const picture = await withSharp(bytes, { ignoreIcc: true });
  const { space, depth } = await picture.metadata();
  // sharp rounds a grey of half floats to whole numbers on the way out.
  const isHalfGrey = space === 'grey16' && depth === 'float';
  if (isHalfGrey) picture.linear(65535);
  const asStored = picture.pipelineColourspace(space).toColourspace(space).raw({ depth: 'float' });
  const { data, info } = await asStored.toBuffer({ resolveWithObject: true });
  const floats = new Float32Array(data.buffer, data.byteOffset, data.length / 4);
  const full = isHalfGrey ? 65535 : ({ uchar: 255, ushort: 65535 }[depth as string] ?? 1);
  return fromFloats(floats, info.channels, /rgb/.test(space) ? 3 : 1, full);
}

async function fromSamples(stored: Samples['data'], image: ImageFile): Promise<Pixels> {
  const { width, height, orientation = 1 } = image;
  const profile = image.profile && isRgbProfile(image.profile) ? image.profile : undefined;
  const whole = placed(stored, image);
  straighten(whole, image.alpha);
  // A profile is applied before rounding: one for linear light would otherwise band the shadows.
  const data = profile ? whole : toBytes(whole, image.isLinear);
  if (!profile && orientation === 1)
    return squared({ width, height, data: Buffer.from(data.buffer, data.byteOffset, data.length) }, image);
  const wrapped = await withSharp(asTiff({ width, height, data }, { orientation, profile }));
  return squared(await finish(wrapped, { profile }), image);
}

async function finish(picture: Sharp, { profile }: Pick<ImageFile, 'profile'>): Promise<Pixels> {
  // Unless it is told, sharp brings a 16-bit image that has a profile to Display P3.
  const inSrgb = profile ? picture.withIccProfile('srgb') : picture;
  const raw = inSrgb.autoOrient().toColourspace('srgb').ensureAlpha().raw();
  const { data, info } = await raw.toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

function squared(pixels: Pixels, image: ImageFile): Promise<Pixels> {
  return resized(pixels, shownSize(image));
}

export async function resized(
  { data, ...own }: Pixels,
  { width, height }: Omit<Pixels, 'data'>,
): Promise<Pixels> {
  if (own.width === width && own.height === height) return { width, height, data };
  const picture = await withSharp(data, { raw: { ...own, channels: 4 } });
  return {
    width,
    height,
    data: await picture.resize(width, height, { fit: 'fill', kernel: 'cubic' }).raw().toBuffer(),
  };
}
