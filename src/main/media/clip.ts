import type { ColourMatrix } from '../../common/media-formats.ts';
import type { Rate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import type { PlaneName } from '../../common/strip.ts';
import { counted } from '../../common/words.ts';
import { sha256 } from '../system/index.ts';
import { type Colour, UNTAGGED } from './ffmpeg/log.ts';

export interface Media {
  kind: 'movie' | 'sequence' | 'vector' | 'sheet';
  /** Absolute paths, in frame order. A still is a sequence of one. A sheet comes before its cels. */
  files: string[];
}

export interface Size {
  width: number;
  height: number;
}

/** A picture as it is to be seen: upright, in square pixels, in sRGB. Four bytes a pixel, the last straight alpha. */
export interface Pixels extends Size {
  data: Buffer;
}

/** A run of frames or pictures. The end is not included. */
export interface Span {
  start: number;
  end: number;
}

/** How a clip's pictures are stored, as far as decoding them needs to know. */
export interface Coding {
  /** The decoder to use, where ffmpeg's own choice will not do. */
  decoder: string | null;
  /** Which of a movie's picture tracks, and which of its sound tracks, counted from 0. */
  track?: number;
  soundTrack?: number;
  colour: Colour;
  /** An HD movie with no tag, for which programs differ. `colour` has the matrix that is assumed. */
  isMatrixAssumed?: boolean;
  isInterlaced?: boolean;
  isRgb: boolean;
  /** Stored with neither colour nor alpha. */
  isGrey?: boolean;
  hasAlpha: boolean;
  hasMixedSizes: boolean;
  /** True when two copies of one drawing can decode differently. */
  isNoisy: boolean;
  /** Images whose compression has changed their colours a little. */
  isLossy?: boolean;
  /** The container's clock at the first picture, in seconds. */
  startsAt: number;
  /** Each picture's time on that clock, where the container can be trusted to seek by it. */
  seekTimes: number[] | null;
}

/** Pictures that Sweatbox puts together itself. */
export const PAINTED: Coding = {
  decoder: null,
  colour: UNTAGGED,
  isRgb: true,
  hasAlpha: false,
  hasMixedSizes: false,
  isNoisy: false,
  startsAt: 0,
  seekTimes: null,
};

/** The decoder of images that reach ffmpeg as finished pictures, because it would misread their files. */
export const DEVELOPED = 'pam';

export interface CelLayer {
  /** For each picture, the path of this layer's cel, if it has one. */
  shown: (string | null)[];
  coding: Coding;
  /** Its cels have no transparency, so pure white stands for it. */
  dropsWhite: boolean;
}

/** What reading the media finds. The size is upright and in square pixels. */
export interface Content extends Size {
  fps: Rate;
  frames: number;
  /**
   * When each stored picture appears, in frames. There are fewer pictures than frames where files are
   * missing or a movie holds one; uneven timestamps give fractions.
   */
  starts: number[];
  /** A sequence's own number for frame 0. */
  firstNumber: number;
  keys: number[];
  /** A vector shot's planes, from near to far. */
  planes?: PlaneName[];
  /** A sheet's layers, from the bottom up. */
  layers?: CelLayer[];
  hasSound: boolean;
  /** A counterfactual, which nobody drew. */
  isSynthetic?: true;
  warnings: string[];
  coding: Coding;
}

export interface Clip extends Content {
  media: Media;
  /** The SHA-256 of each file. */
  hashes: string[];
  /** The same for the same bytes, wherever they are kept. */
  digest: string;
  /** Its holds are then meant, and no sign of missing files. */
  isRetimed?: boolean;
}

/** Over an hour at 24 fps. */
export const MAX_FRAMES = 100_000;
/** The longer side of a picture or of a strip, in pixels. */
export const MAX_SIDE = 16_384;
const MAX_IMAGE_BYTES = 2 ** 30;
export const MIN_HEIGHT = 16;
export const MAX_HEIGHT = 2160;

export const MATRIX_WARNING =
  'It does not state its colour matrix, so BT.601 is assumed. ' +
  'If it looks tinted, export it with colour tags or, for a take, switch it to BT.709.';

/** The clip in the matrix that the user chose, if they did. A movie that states its own keeps that. */
export function withMatrix(clip: Clip, matrix: ColourMatrix | undefined): Clip {
  const { coding, digest, warnings } = clip;
  if (!matrix || !coding.isMatrixAssumed) return clip;
  return {
    ...clip,
    coding: { ...coding, colour: { ...coding.colour, matrix } },
    digest: matrix === coding.colour.matrix ? digest : sha256(digest + matrix),
    warnings: warnings.filter((warning) => warning !== MATRIX_WARNING),
  };
}

export function checkFrames(what: string, frames: number): void {
  if (frames <= MAX_FRAMES) return;
  throw new Refusal(
    `${what} runs for more than the limit of ${counted(MAX_FRAMES, 'frame')}. Use a shorter part of it.`,
  );
}

export function checkSize(what: string, { width, height }: Size): void {
  if (Math.max(width, height) <= MAX_SIDE) return;
  throw new Refusal(
    `${what} is ${width}×${height}, past the limit of ${MAX_SIDE} pixels a side. Make it smaller.`,
  );
}

export function checkImageBytes(path: string, bytes: number): void {
  if (bytes <= MAX_IMAGE_BYTES) return;
  throw new Refusal(`${path} is larger than the limit of ${MAX_IMAGE_BYTES / 2 ** 20} MB for an image.`);
}

export function checkHeight(height: number): void {
  if (Number.isInteger(height) && height >= MIN_HEIGHT && height <= MAX_HEIGHT) return;
  throw new Refusal(
    `${height} cannot be the height. Give a whole number from ${MIN_HEIGHT} to ${MAX_HEIGHT}.`,
  );
}
