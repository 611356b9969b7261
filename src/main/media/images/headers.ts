// The headers of the simpler formats.
import { Refusal } from '../../../common/refusal.ts';
import type { AlphaKind, Header } from './image.ts';
import { withSharp } from './sharp.ts';

/** By the attributes type in a TGA's extension area. */
const TGA_ALPHA: AlphaKind[] = ['unused', 'unused', 'unused', 'straight', 'premultiplied'];
/** EXIF's number for each of DPX's. */
const DPX_ORIENTATIONS = [1, 2, 4, 3, 5, 6, 8, 7];
/** Printing density, and logarithmic. */
const DPX_LOG_CURVES = [1, 3];

export function pngChunks(file: Buffer): Partial<Record<string, Buffer[]>> {
  const chunks: Record<string, Buffer[]> = {};
  for (let at = 8; at + 12 <= file.length; at += file.readUInt32BE(at) + 12) {
    const name = file.toString('latin1', at + 4, at + 8);
    chunks[name] ??= [];
    chunks[name].push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }
  return chunks;
}

export async function pngHeader(bytes: Buffer): Promise<Header> {
  const { pHYs: [density] = [], iCCP, eXIf } = pngChunks(bytes);
  const { orientation, icc } = iCCP || eXIf ? await (await withSharp(bytes)).metadata() : {};
  const ratio = density ? density.readUInt32BE(0) / density.readUInt32BE(4) : 1;
  const hasUnit = density?.[8] === 1;
  return {
    width: bytes.readUInt32BE(16),
    height: bytes.readUInt32BE(20),
    // In a metre, wide pixels are few. ffmpeg gives no unit, and writes the pixel's shape, against the standard.
    aspect: hasUnit ? 1 / ratio : ratio,
    warning:
      hasUnit || ratio === 1 || !(ratio > 0)
        ? undefined
        : "Its PNG files' pixels are not square, and are read as ffmpeg writes them. Check their shape.",
    orientation,
    profile: icc,
    decoder: 'png',
  };
}

export async function jpegHeader(bytes: Buffer): Promise<Header> {
  const { width, height, orientation, icc, space } = await (await withSharp(bytes)).metadata();
  const isJfif = bytes.toString('latin1', 6, 11) === 'JFIF\0';
  const ratio = isJfif ? bytes.readUInt16BE(14) / bytes.readUInt16BE(16) : 1;
  return {
    width,
    height,
    // With a unit the two numbers are densities. Without one, video tools write the pixel's shape.
    aspect: bytes[13] === 0 ? ratio : 1 / ratio,
    orientation,
    profile: icc,
    isLossy: true,
    decoder: space === 'cmyk' ? undefined : 'mjpeg',
  };
}

export async function webpHeader(bytes: Buffer, path: string): Promise<Header> {
  const { width, height, orientation, icc, pages = 1 } = await (await withSharp(bytes)).metadata();
  if (pages > 1) throw new Refusal(`${path} is an animation, not one frame. Give it by itself.`);
  return { width, height, orientation, profile: icc };
}

export function bmpHeader(bytes: Buffer): Header {
  const isOld = bytes.readUInt32LE(14) === 12;
  const [width, height] = isOld
    ? [bytes.readUInt16LE(18), bytes.readUInt16LE(20)]
    : [bytes.readInt32LE(18), Math.abs(bytes.readInt32LE(22))];
  return { width, height, decoder: 'bmp', unpacker: 'ffmpeg' };
}

export function tgaHeader(bytes: Buffer): Header {
  const hasFooter = bytes.subarray(-18, -2).toString('latin1') === 'TRUEVISION-XFILE';
  const extension = hasFooter ? bytes.readUInt32LE(bytes.length - 26) : 0;
  const alphaBits = bytes.readUInt8(17) & 0xf;
  const stated = extension > 0 ? TGA_ALPHA[bytes.readUInt8(extension + 494)] : undefined;
  return {
    width: bytes.readUInt16LE(12),
    height: bytes.readUInt16LE(14),
    alpha: bytes[16] === 32 ? (stated ?? (alphaBits > 0 ? 'straight' : 'doubtful')) : 'straight',
    aspect: extension > 0 ? bytes.readUInt16LE(extension + 474) / bytes.readUInt16LE(extension + 476) : 1,
    decoder: 'targa',
    unpacker: 'ffmpeg',
  };
}

/** Its values are shown as they stand, since most programs name a transfer curve at random. */
export function dpxHeader(bytes: Buffer): Header {
  const read = (at: number, length: number): number =>
    bytes.toString('latin1', 0, 4) === 'SDPX' ? bytes.readUIntBE(at, length) : bytes.readUIntLE(at, length);
  return {
    width: read(772, 4),
    height: read(776, 4),
    aspect: read(1628, 4) / read(1632, 4),
    orientation: DPX_ORIENTATIONS[read(768, 2)],
    isDeep: read(803, 1) > 8,
    decoder: 'dpx',
    unpacker: 'ffmpeg',
    warning: DPX_LOG_CURVES.includes(read(801, 1))
      ? 'Its DPX files say that they hold log values. Those are shown as they stand, and may look flat.'
      : undefined,
  };
}
