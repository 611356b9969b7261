// How bright the bare paper is in each part of a picture.
import { median, percentile } from '../../../common/statistics.ts';
import type { Grey } from '../../media/grey.ts';

/** Along the longer side. */
const TILES = 16;
const SAMPLES_ACROSS_TILE = 8;
/** A tile's paper is this far up its samples, so that lines may cover most of it. */
const PAPER_PERCENTILE = 80;
/** What is darker than this share of the usual paper is ink, however wide, and not a shadow. */
const DEEPEST_SHADOW = 0.6;
/** Grain and the light's fall across one tile stay within this share of its paper. */
const GRAIN = 0.1;

export interface Paper {
  /** The side of a tile, in pixels. */
  side: number;
  /** The paper's grey in each tile, by row and column. */
  levels: number[][];
  /** The share of the picture that is bare paper. */
  bareShare: number;
}

export function paperOf(grey: Grey): Paper {
  const side = Math.max(SAMPLES_ACROSS_TILE, Math.ceil(Math.max(grey.width, grey.height) / TILES));
  const tiles = multiples(side, grey.height).map((top) =>
    multiples(side, grey.width).map((left) => samplesIn(grey, left, top, side)),
  );
  const brightest = tiles.map((row) => row.map((samples) => percentile(samples, PAPER_PERCENTILE)));
  const floor = DEEPEST_SHADOW * median(brightest.flat());
  // A closing: it takes out dark patches a few tiles wide, and leaves a slope of light as it is.
  const closed = amongNeighbours(amongNeighbours(brightest, Math.max), Math.min);
  const levels = closed.map((row) => row.map((level) => Math.max(level, floor)));
  const paper = levels.flat();
  const bare = tiles.flat().map((samples, tile) => {
    const level = paper[tile] as number;
    return samples.filter((sample) => Math.abs(sample - level) <= GRAIN * level).length / samples.length;
  });
  return { side, levels, bareShare: bare.reduce((a, b) => a + b) / bare.length };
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

function amongNeighbours(levels: number[][], pick: (...levels: number[]) => number): number[][] {
  const near = <T>(items: T[], index: number): T[] => items.slice(Math.max(0, index - 2), index + 3);
  const across = levels.map((row) => row.map((_, x) => pick(...near(row, x))));
  return across.map((row, y) =>
    row.map((_, x) => pick(...near(across, y).map((other) => other[x] as number))),
  );
}
