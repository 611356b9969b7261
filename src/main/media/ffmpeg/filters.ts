// The one way from any decoded picture to the picture that is shown.
import type { Rect } from '../../../common/strip.ts';
import type { Content, Size } from '../clip.ts';

/** How a clip is shown: the part of it in `crop`, then mirrored, then scaled to this size. */
export interface Look extends Size {
  crop?: Rect;
  flip?: boolean;
  hiddenPlanes?: string[];
  /** A mask is only scaled: its colours are labels, and its transparency may be the mask itself. */
  isMask?: boolean;
  /** Transparency is kept, as straight alpha, and not laid over white. */
  keepsAlpha?: boolean;
}

export type PixelFormat = 'yuv420p' | 'yuvj444p' | 'rgb24' | 'gray' | 'rgba';

/** Without these, a change of colour space turns white grey and smears coloured lines. */
const EXACTLY = 'accurate_rnd+full_chroma_int+full_chroma_inp';
export const EXACT_SCALER = `flags=bicubic+${EXACTLY}`;
const TO_BT709 = 'out_color_matrix=bt709:out_range=tv';
/** From RGB. A JPEG's colours are always BT.601's, at full range. */
const TO_YUV: Partial<Record<PixelFormat, string>> = {
  yuv420p: `${TO_BT709}:`,
  yuvj444p: 'out_color_matrix=bt601:out_range=pc:',
};
const NEGATIVE = 'lutrgb=r=negval:g=negval:b=negval';
/** Multiplying by alpha lays a picture over black; doing so to its negative lays it over white. */
const OVER_WHITE = [NEGATIVE, 'premultiply=inplace=1', NEGATIVE];

/** `table` names a colour table in ffmpeg's working folder. */
export function pictureFilters(
  clip: Content,
  look: Look,
  format: PixelFormat,
  table: string | null,
): string[] {
  if (look.isMask) return [`scale=${look.width}:${look.height}:flags=area`, `format=${format}`];
  const { colour, hasAlpha, hasMixedSizes, isRgb } = clip.coding;
  const { matrix } = colour;
  const from = `in_color_matrix=${matrix}`;
  if (look.keepsAlpha) {
    const size = `${look.width}:${look.height}:force_original_aspect_ratio=${hasMixedSizes ? 'decrease' : 'disable'}`;
    return [
      `scale=${size}:${from}:${EXACT_SCALER}`,
      ...(table ? ['format=gbrap16le', `lut3d=${table}`, `scale=${EXACT_SCALER}`] : []),
      'format=rgba',
      ...(hasMixedSizes ? [`pad=${look.width}:${look.height}:-1:-1:white@0`] : []),
    ];
  }
  const framing = [...(look.crop ? [cropFilter(look.crop, clip)] : []), ...(look.flip ? ['hflip'] : [])];
  // To halve a picture or more, averaging takes half the time of a cubic and keeps thin lines darker.
  const scaler = 2 * look.height <= (look.crop ?? clip).height ? 'area' : 'bicubic';
  const resize = `scale=${look.width}:${look.height}:${from}:flags=${scaler}`;
  // Transparency goes first, or the colour of unseen pixels would bleed into the edges of lines.
  const flatten = hasAlpha ? [`scale=${from}:${EXACT_SCALER}`, 'format=gbrap', ...OVER_WHITE] : [];
  const fit = hasMixedSizes ? fitFilters(clip, from) : [];
  const staysYuv = !isRgb && !hasAlpha && !hasMixedSizes && !table;
  if (staysYuv && format === 'gray') return [...framing, `${resize}:out_range=pc`, 'format=gray'];
  if (staysYuv && format === 'yuv420p' && matrix === 'bt709')
    return [...framing, `${resize}:${TO_BT709}`, 'format=yuv420p'];
  return [
    ...flatten,
    ...fit,
    ...framing,
    `${resize}+${EXACTLY}`,
    ...(table ? ['format=gbrp16le', `lut3d=${table}`] : ['format=gbrp']),
    `scale=${TO_YUV[format] ?? ''}${EXACT_SCALER}`,
    `format=${format}`,
  ];
}

/** A crop is in square pixels, which the stored ones need not be. */
function cropFilter({ x, y, width, height }: Rect, clip: Size): string {
  const across = (length: number): string => `round(iw*${length}/${clip.width})`;
  return `crop=${across(width)}:${height}:${across(x)}:${y}:exact=1`;
}

function fitFilters({ width, height }: Size, from: string): string[] {
  return [
    `scale=${width}:${height}:force_original_aspect_ratio=decrease:${from}:${EXACT_SCALER}`,
    'format=gbrp',
    `pad=${width}:${height}:-1:-1:white`,
  ];
}
