// What an image file's header says, in terms that are the same for every format.
import type { ImageFormat } from '../../../common/media-formats.ts';
import type { Size } from '../clip.ts';

/**
 * What a fourth channel means. `matted`: the colours were laid over white. `doubtful`: the header calls it
 * unused, but OpenToonz keeps premultiplied alpha there, so it is that wherever the pixels allow.
 */
export type AlphaKind = 'straight' | 'premultiplied' | 'matted' | 'unused' | 'doubtful';

/** The size is as stored: before it is turned, and before its pixels are made square. */
export interface Header extends Size {
  /** Straight, unless given. */
  alpha?: AlphaKind;
  /** A pixel's width over its height. */
  aspect?: number;
  /** As EXIF numbers them, from 1 to 8. */
  orientation?: number;
  /** An ICC profile. */
  profile?: Buffer;
  isLinear?: boolean;
  isLossy?: boolean;
  /** ffmpeg's decoder, where there is one that reads this file's samples rightly. */
  decoder?: string;
  /** What gives its samples, where sharp cannot give the finished picture. */
  unpacker?: 'ffmpeg' | 'sharp' | 'dwa';
  /** More than 8 bits a sample. */
  isDeep?: boolean;
  /** For the unpacker, in place of the file. */
  bytes?: Buffer;
  /** The part of the picture that is stored, which may reach past its edges. */
  window?: Size & { x: number; y: number };
  warning?: string;
}

export interface ImageFile extends Header {
  path: string;
  format: ImageFormat;
  bytes: Buffer;
}

/** The size at which it is shown. */
export function shownSize({ width, height, aspect = 1, orientation = 1 }: Header): Size {
  return orientation >= 5
    ? { width: Math.max(1, Math.round(height / aspect)), height: width }
    : { width: Math.max(1, Math.round(width * aspect)), height };
}

/** ffmpeg holds no picture of over some 2^28 pixels, margins included. */
export function fitsFfmpeg({ width, height }: Size): boolean {
  return (width + 192) * (height + 128) < 2 ** 28;
}

/** Whether its samples are the picture as they stand, so that ffmpeg can be handed the file itself. */
export function isPlain(image: ImageFile): boolean {
  const { decoder, alpha = 'straight', aspect = 1, orientation = 1, profile, format } = image;
  const isRepacked = format === 'EXR' || format === 'PSD';
  const isAsShown = alpha === 'straight' && aspect === 1 && orientation === 1 && !profile;
  return decoder !== undefined && isAsShown && !isRepacked && fitsFfmpeg(image);
}
