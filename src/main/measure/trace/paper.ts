// How bright the bare paper is in each part of a picture.
import { mean, median, percentile } from '../../../common/statistics.ts';
import type { Grey } from '../../media/pictures/grey.ts';
import { type Shades, shareNear, usualShade } from './shades.ts';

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

export interface Paper {
  /** Paper that a program drew is of one shade. A photograph's is not. */
  isEven: boolean;
  levelAt: (x: number, y: number) => number;
  /** The share of the picture that is bare paper. */
  bareShare: number;
}

export function paperOf(grey: Grey, shades: Shades): Paper {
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
