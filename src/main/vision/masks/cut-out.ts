// Tells the subject from the surround in one picture of a matte, whatever colours the two have.
import { highest } from '../../../common/statistics.ts';
import type { Size } from '../../media/index.ts';
import { type Silhouette, silhouetteOf } from './silhouette.ts';

interface MattePicture extends Size {
  /** For each pixel, either one grey, or red, green, blue and alpha. */
  data: Uint8Array;
  isLossy: boolean;
}

type Colours = Uint8Array | Int32Array;

/** Under this contrast, out of 255, a picture holds either labels such as 1 and 2 or a codec's noise. */
const FAINT = 12;
/** A matte's surround is flat. In a picture, over this share of the pixels is off it by this share of the contrast. */
const SHADED = { pixels: 0.1, contrast: 0.1 };

/** Null for a picture that is no matte, such as a photograph. */
export function cutOut(picture: MattePicture): Silhouette | null {
  const { data, isLossy, width, height } = picture;
  const isGrey = data.length === width * height;
  const colours = isGrey ? data : new Int32Array(data.buffer, data.byteOffset, width * height);
  const edge = edgeOf(colours, picture);
  const isOnTransparency = !isGrey && edge.some((colour) => alphaOf(colour) === 0);
  const surround = commonest(edge);
  const stretches = stretchesOf(colours).map(({ start, colour }) => ({
    start,
    contrast: isOnTransparency ? alphaOf(colour) : difference(colour, surround),
  }));
  const contrast = highest(stretches, (stretch) => stretch.contrast)?.contrast ?? 0;
  if (contrast < FAINT && isLossy) return [];
  const threshold = contrast < FAINT ? 0 : contrast / 2;
  const pixels = new Uint8Array(colours.length);
  let shaded = 0;
  for (const [index, stretch] of stretches.entries()) {
    const end = stretches[index + 1]?.start ?? colours.length;
    if (stretch.contrast > threshold) pixels.fill(1, stretch.start, end);
    else if (stretch.contrast > SHADED.contrast * contrast) shaded += end - stretch.start;
  }
  return shaded > SHADED.pixels * colours.length ? null : silhouetteOf(pixels, picture);
}

/** A matte is mostly flat, so each stretch of one colour is judged once. */
function stretchesOf(colours: Colours): { start: number; colour: number }[] {
  const stretches = [];
  for (let start = 0, last = ~(colours[0] as number); start < colours.length; start++) {
    const colour = colours[start] as number;
    if (colour !== last) stretches.push({ start, colour });
    last = colour;
  }
  return stretches;
}

/** The pixels round the picture, most of which are not the subject. */
function edgeOf(colours: Colours, { width, height }: Size): number[] {
  const edge = [...colours.subarray(0, width), ...colours.subarray(-width)];
  for (let y = 0; y < height; y++)
    edge.push(colours[y * width] as number, colours[(y + 1) * width - 1] as number);
  return edge;
}

function commonest(colours: number[]): number {
  return highest(Map.groupBy(colours, Number), ([, same]) => same.length)?.[0] ?? 0;
}

/** In the channel that differs most. */
function difference(colour: number, surround: number): number {
  const inChannel = (shift: number): number =>
    Math.abs(((colour >>> shift) & 255) - ((surround >>> shift) & 255));
  return Math.max(inChannel(0), inChannel(8), inChannel(16), inChannel(24));
}

function alphaOf(colour: number): number {
  return colour >>> 24;
}
