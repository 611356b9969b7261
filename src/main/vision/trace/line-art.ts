// The ink of a picture, or the reason why it has none to trace.
import { Refusal } from '../../../common/refusal.ts';
import { mean, median, percentile, sum } from '../../../common/statistics.ts';
import type { Grey } from '../../media/index.ts';
import { type Bitmap, bitmapOf, type Pixel, piecesOf } from './bitmap.ts';

const MAX_MEGAPIXELS = { picture: 72, ink: 4 };
/** A photograph's smooth parts pass for uneven paper, so more of that is asked for. */
const LEAST_BARE_PAPER = { even: 0.65, uneven: 0.8 };
/** Ink is noise in more pieces than this, or one for so many pixels. A small picture is allowed `few`. */
const SPECKS = { most: 5000, pixelsEach: 400, few: 100 };
/** So it is if closing adds more than this share to it. */
const MAX_GROWTH = 0.3;

/** On light paper, ink is darker than this. */
const INK = 170;
/** It is also darker than this share of its paper. A photograph leaves more room for grain. */
const INK_SHARE = { even: 0.88, uneven: 0.8 };
/** The top two bits of four bytes. With all of them set, four pixels are 192 or lighter. */
const ALL_LIGHT = 0xc0c0c0c0 | 0;

/** Paper that is lighter than this is never taken for a blackboard, whatever highlights are on it. */
const DARK_PAPER = 128;
/** A line stands at least this far from its paper. */
const CONTRAST = 48;

/** Along the longer side. */
const TILES = 32;
const SAMPLES_ACROSS_TILE = 5;
/** A tile's paper is this far up its samples, so that lines may cover most of it. */
const PAPER_PERCENTILE = 75;
/** A dark patch up to twice this many tiles across is ink, and not a shadow. */
const PATCH = 4;
/** So is any that is darker than this share of the usual paper. */
const DEEPEST_SHADOW = 0.4;
/** Grain, and the light's fall across one tile, stay within this share of the paper. */
const GRAIN = 0.08;

interface Paper {
  /** Paper that a program drew is of one shade. A photograph's is not. */
  isEven: boolean;
  levelAt: (x: number, y: number) => number;
  /** The share of the picture that is bare paper. */
  bareShare: number;
}

const SAMPLES = 8000;
/** Steps of this share of the picture never fall in with its rows, or with a ruled pattern. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The share of the picture in each of the 256 shades, from a sample. */
type Shades = number[];

export function lineArtIn(picture: Grey, name: string): { ink: Bitmap; pieces: Int32Array[] } {
  const area = picture.data.length;
  if (area > MAX_MEGAPIXELS.picture * 1e6) throw tooLarge(name, `${MAX_MEGAPIXELS.picture} million pixels`);
  const shades = shadesOf(picture);
  const isNegative = isLightOnDark(shades);
  const grey = isNegative ? negative(picture) : picture;
  const paper = paperOf(grey, isNegative ? shades.toReversed() : shades);
  if (paper.bareShare < LEAST_BARE_PAPER[paper.isEven ? 'even' : 'uneven']) {
    const percent = Math.floor(100 * paper.bareShare);
    throw notLineArt(name, `only ${percent}% of it is bare paper, as in a photograph, a painting or noise`);
  }
  const found = inkOf(grey, paper);
  if (found.pixels.length > MAX_MEGAPIXELS.ink * 1e6)
    throw tooLarge(name, `${MAX_MEGAPIXELS.ink} million pixels of ink`);
  const ink = close(found);
  const pieces = piecesOf(ink);
  const isSpeckled = pieces.length > Math.min(SPECKS.most, Math.max(SPECKS.few, area / SPECKS.pixelsEach));
  const isPorous = ink.pixels.length > (1 + MAX_GROWTH) * found.pixels.length + area / SPECKS.pixelsEach;
  if (isSpeckled || isPorous) throw notLineArt(name, 'its ink is in specks, as in noise or a halftone');
  return { ink, pieces };
}

const NOT_LINE_ART = ' is not line art: ';

/** By its words, which are all of a refusal that comes back from a worker. */
export function isNotLineArt(error: unknown): boolean {
  return error instanceof Refusal && error.message.includes(NOT_LINE_ART);
}

function notLineArt(name: string, reason: string): Refusal {
  return new Refusal(`${name}${NOT_LINE_ART}${reason}. Give the drawing's lines alone, on plain paper.`);
}

function tooLarge(name: string, limit: string): Refusal {
  return new Refusal(`${name} is past the limit of ${limit} for tracing. Make it smaller.`);
}

/** Tells ink from paper. */
function inkOf(grey: Grey, { isEven, levelAt }: Paper): Bitmap {
  const { data, width } = grey;
  const share = isEven ? INK_SHARE.even : INK_SHARE.uneven;
  const isInk = (at: number): boolean => (data[at] as number) < share * levelAt(at % width, (at / width) | 0);
  return bitmapOf(grey, darkPlaces(data, isInk));
}

function darkPlaces(data: Uint8Array, isInk: (at: number) => boolean): number[] {
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const places: number[] = [];
  for (let at = 0; at < data.length; ) {
    at = pastLight(view, at);
    for (const end = Math.min(at + 4, data.length); at < end; at++)
      if ((data[at] as number) < INK && isInk(at)) places.push(at);
  }
  return places;
}

function pastLight(view: DataView, from: number): number {
  const last = view.byteLength - 4;
  let at = from;
  while (at <= last && (view.getInt32(at, true) & ALL_LIGHT) === ALL_LIGHT) at += 4;
  return at;
}

function isLightOnDark(shades: Shades): boolean {
  const paper = usualShade(shades);
  if (paper >= DARK_PAPER) return false;
  const lighter = sum(shades.filter((_, shade) => shade > paper + CONTRAST));
  const darker = sum(shades.filter((_, shade) => shade < paper - CONTRAST));
  return paper < CONTRAST || lighter > darker;
}

function negative(grey: Grey): Grey {
  return { ...grey, data: grey.data.map((shade) => 255 - shade) };
}

/** Fills the pinholes and hairline cracks that grain leaves in a line: a closing by a cross. Works in place. */
function close(ink: Bitmap): Bitmap {
  const cracks = fillCracks(ink, grown(ink));
  if (cracks.length === 0) return ink;
  const pixels = new Int32Array(ink.pixels.length + cracks.length);
  pixels.set(ink.pixels);
  pixels.set(cracks, ink.pixels.length);
  return { ...ink, pixels: pixels.sort() };
}

function grown({ bits, pixels, stride }: Bitmap): Uint8Array {
  const near = bits.slice();
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] as Pixel;
    near[pixel - stride] = near[pixel - 1] = near[pixel + 1] = near[pixel + stride] = 1;
  }
  return near;
}

function fillCracks({ bits, pixels, stride }: Bitmap, near: Uint8Array): Pixel[] {
  const cracks: Pixel[] = [];
  const steps = [-stride, -1, 1, stride];
  for (let index = 0; index < pixels.length; index++) {
    for (let way = 0; way < 4; way++) {
      const at = (pixels[index] as Pixel) + (steps[way] as number);
      if (bits[at] || !(near[at - stride] && near[at + stride] && near[at - 1] && near[at + 1])) continue;
      bits[at] = 1;
      cracks.push(at);
    }
  }
  return cracks;
}

/** How bright the bare paper is in each part of a picture. */
function paperOf(grey: Grey, shades: Shades): Paper {
  const level = usualShade(shades);
  if (shareNear(shades, level, 2) < 0.5) return unevenPaper(grey);
  return { isEven: true, levelAt: () => level, bareShare: shareNear(shades, level, GRAIN * level) };
}

function unevenPaper(grey: Grey): Paper {
  const side = Math.max(SAMPLES_ACROSS_TILE, Math.ceil(Math.max(grey.width, grey.height) / TILES));
  const tiles = multiples(side, grey.height).map((top) =>
    multiples(side, grey.width).map((left) => samplesIn(grey, left, top, side)),
  );
  const brightest = tiles.map((row) => row.map((samples) => percentile(samples, PAPER_PERCENTILE)));
  const floor = DEEPEST_SHADOW * median(brightest.flat());
  const levels = withoutPatches(brightest).map((row) => row.map((level) => Math.max(level, floor)));
  const bare = tiles.flatMap((row, y) =>
    row.map((samples, x) => {
      const level = levels[y]?.[x] as number;
      return mean(samples.map((sample) => Number(Math.abs(sample - level) <= GRAIN * level)));
    }),
  );
  const levelAt = (x: number, y: number): number => levels[(y / side) | 0]?.[(x / side) | 0] as number;
  return { isEven: false, levelAt, bareShare: mean(bare) };
}

function multiples(step: number, limit: number): number[] {
  return Array.from({ length: Math.ceil(limit / step) }, (_, index) => index * step);
}

function samplesIn({ data, width, height }: Grey, left: number, top: number, side: number): number[] {
  const step = Math.ceil(side / SAMPLES_ACROSS_TILE);
  const samples: number[] = [];
  for (let y = top; y < Math.min(top + side, height); y += step)
    for (let x = left; x < Math.min(left + side, width); x += step)
      samples.push(data[y * width + x] as number);
  return samples;
}

/** A closing, which fills the dips and leaves a slope of light as it is, right up to the edge. */
function withoutPatches(levels: number[][]): number[][] {
  const span = 2 * PATCH;
  const spread = (row: number[]): number[] =>
    multiples(1, row.length + span).map((end) => Math.max(...row.slice(Math.max(0, end - span), end + 1)));
  const shrink = (row: number[]): number[] =>
    multiples(1, row.length - span).map((start) => Math.min(...row.slice(start, start + span + 1)));
  return [spread, spread, shrink, shrink].reduce((rows, pass) => transposed(rows.map(pass)), levels);
}

function transposed(rows: number[][]): number[][] {
  return (rows[0] ?? []).map((_, x) => rows.map((row) => row[x] as number));
}

/** How much of a picture is in each shade of grey. */
function shadesOf({ data }: Grey): Shades {
  const counts = new Uint32Array(256);
  for (let sample = 0, place = 0; sample < SAMPLES; sample++) {
    place += place < 1 - GOLDEN ? GOLDEN : GOLDEN - 1;
    const shade = data[Math.floor(place * data.length)] as number;
    counts[shade] = (counts[shade] as number) + 1;
  }
  return Array.from(counts, (count) => count / SAMPLES);
}

/** The median. */
function usualShade(shades: Shades): number {
  let below = 0;
  return shades.findIndex((share) => {
    below += share;
    return below >= 0.5;
  });
}

function shareNear(shades: Shades, level: number, within: number): number {
  return sum(shades.filter((_, shade) => Math.abs(shade - level) <= within));
}
