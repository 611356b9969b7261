// From a file to what its header says. Its bytes tell its format, whatever it is called.
import { open, readFile, stat } from 'node:fs/promises';
import { formatOfName, IMAGE_FORMATS, type ImageFormat } from '../../../common/media-formats.ts';
import { Refusal } from '../../../common/refusal.ts';
import { checkImageBytes, checkSize } from '../clip.ts';
import { bytesAt } from '../clips/containers.ts';
import { exrHeader } from './exr.ts';
import { bmpHeader, dpxHeader, jpegHeader, pngChunks, pngHeader, tgaHeader, webpHeader } from './headers.ts';
import { type Header, type ImageFile, shownSize } from './image.ts';
import { isSrgb } from './profile.ts';
import { psdHeader } from './psd.ts';
import { tiffHeader } from './tiff.ts';

interface Reader {
  /** Of the first bytes, in hex. TGA has none, so it goes by its extension. */
  signature?: RegExp;
  /** It may throw anything at a damaged file. */
  read: (bytes: Buffer, path: string) => Header | Promise<Header>;
}

const READERS: Record<ImageFormat, Reader> = {
  PNG: { signature: /^89504e47/, read: pngHeader },
  JPEG: { signature: /^ffd8ff/, read: jpegHeader },
  TIFF: { signature: /^(49492[ab]00|4d4d002[ab])/, read: tiffHeader },
  TGA: { read: tgaHeader },
  BMP: { signature: /^424d/, read: bmpHeader },
  WebP: { signature: /^52494646.{8}57454250/, read: webpHeader },
  EXR: { signature: /^762f3101/, read: exrHeader },
  DPX: { signature: /^(53445058|58504453)/, read: dpxHeader },
  PSD: { signature: /^384250530001/, read: psdHeader },
};

/** Rounding a resolution to whole pixels a metre makes square pixels differ by less than this. */
const SQUARE = 0.005;

export async function readImage(path: string): Promise<Buffer> {
  checkImageBytes(path, (await stat(path)).size);
  return readFile(path);
}

export async function readHeader(path: string): Promise<ImageFile> {
  const bytes = await readImage(path);
  const format = formatOfBytes(bytes) ?? (bytes.length > 0 && formatOfName(path) === 'TGA' ? 'TGA' : null);
  if (!format) {
    const cause = bytes.length > 0 ? `not an image in ${IMAGE_FORMATS}` : 'empty';
    throw new Refusal(`${path} is ${cause}. Export it again.`);
  }
  const header = await (async () => READERS[format].read(bytes, path))().catch(refuseDamaged(path));
  const { width, height, aspect = 1, profile } = header;
  if (!(width > 0 && height > 0)) throw damagedImage(path);
  const image = {
    path,
    format,
    bytes,
    ...header,
    aspect: aspect > 0 && aspect < Infinity && Math.abs(aspect - 1) > SQUARE ? aspect : 1,
    profile: profile && !(await isSrgb(profile)) ? profile : undefined,
  };
  for (const size of [header, header.window ?? header, shownSize(image)]) checkSize(path, size);
  return image;
}

/** An animated PNG or WebP is a movie, though it is named as an image is. */
export async function animatedFormat(path: string): Promise<'PNG' | 'WebP' | null> {
  await using file = await open(path);
  const head = await bytesAt(file, 0, 1 << 16);
  const format = formatOfBytes(head);
  if (format === 'PNG' && pngChunks(head).acTL) return format;
  const ANIMATION = 2;
  const isExtended = format === 'WebP' && head.toString('latin1', 12, 16) === 'VP8X';
  return isExtended && head.readUInt8(20) & ANIMATION ? format : null;
}

export function damagedImage(path: string): Refusal {
  return new Refusal(`${path} is cut short or damaged. Export it again.`);
}

/** For a `catch`. A library says in its own way that it cannot read a file. */
export function refuseDamaged(path: string): (error: unknown) => never {
  return (error) => {
    const isDamage =
      !(error instanceof Refusal || 'syscall' in Object(error)) && (error as Error).name !== 'AbortError';
    throw isDamage ? damagedImage(path) : error;
  };
}

function formatOfBytes(bytes: Buffer): ImageFormat | undefined {
  const start = bytes.toString('hex', 0, 12);
  return (Object.keys(READERS) as ImageFormat[]).find((format) => READERS[format].signature?.test(start));
}
