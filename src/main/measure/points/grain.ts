// Where a picture has lines, and which way they run. Unlike its greys, this hardly changes with the paper, or
// with the weight of a line that was drawn again.
import type { Size } from '../../media/clip.ts';
import type { Grey } from '../../media/pictures/grey.ts';

/** Strength, and its parts along and across twice the line's angle, which is the same from either side. */
export const CHANNELS = 3;
/** Steps in grey of less than this are paper, or compression. */
const FAINTEST = 12;

/** A blurred grid of square cells, each `cell` pixels wide, with `CHANNELS` numbers in each. */
export interface Layer extends Size {
  cell: number;
  data: Float32Array;
}

export interface Grain {
  fine: Layer;
  coarse: Layer;
}

export function grainOf(grey: Grey): Grain {
  const fine = blurred(edgesOf(grey));
  return { fine, coarse: blurred(halved(fine)) };
}

function emptyHalf({ width, height }: Size, cell: number): Layer {
  const size = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
  return { ...size, cell, data: new Float32Array(size.width * size.height * CHANNELS) };
}

function edgesOf(grey: Grey): Layer {
  const { width, height, data } = grey;
  const layer = emptyHalf(grey, 2);
  const cells = layer.data;
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      const across = (data[at + 1] as number) - (data[at - 1] as number);
      const down = (data[at + width] as number) - (data[at - width] as number);
      const squared = across * across + down * down;
      if (squared <= FAINTEST * FAINTEST) continue;
      const strength = (Math.sqrt(squared) - FAINTEST) / 255;
      const to = ((y >> 1) * layer.width + (x >> 1)) * CHANNELS;
      cells[to] = (cells[to] as number) + strength;
      cells[to + 1] = (cells[to + 1] as number) + (strength * (across * across - down * down)) / squared;
      cells[to + 2] = (cells[to + 2] as number) + (strength * 2 * across * down) / squared;
    }
  }
  return layer;
}

function halved(layer: Layer): Layer {
  const half = emptyHalf(layer, layer.cell * 2);
  for (let y = 0, from = 0; y < layer.height; y++) {
    for (let x = 0; x < layer.width; x++) {
      const cell = ((y >> 1) * half.width + (x >> 1)) * CHANNELS;
      for (let to = cell; to < cell + CHANNELS; to++)
        half.data[to] = (half.data[to] as number) + (layer.data[from++] as number) / 2;
    }
  }
  return half;
}

function blurred(layer: Layer): Layer {
  const across = smeared(layer.data, new Float32Array(layer.data.length), CHANNELS);
  return { ...layer, data: smeared(across, layer.data, layer.width * CHANNELS) };
}

/** A binomial blur of five taps, `step` apart. */
function smeared(from: Float32Array, to: Float32Array, step: number): Float32Array {
  for (let at = 2 * step, end = from.length - 2 * step; at < end; at++) {
    const near = (from[at - step] as number) + (from[at + step] as number);
    const far = (from[at - 2 * step] as number) + (from[at + 2 * step] as number);
    to[at] = 0.375 * (from[at] as number) + 0.25 * near + 0.0625 * far;
  }
  return to;
}
