import { blob, chance, lump, oval, type Shape, times } from '../shapes.ts';
import type { Animal } from './animal.ts';

const COAT = '#f6cf7d';
const PATCH = '#b4652b';
const CREAM = '#fbe9c4';
const DARK = '#54331f';

/** Three staggered rows, which follow the slope of the back. */
function patch(index: number): Shape {
  const row = Math.floor(index / 5);
  const x = -52 + 22 * (index % 5) + 10 * (row % 2);
  const y = -146 + 18 * row - 0.2 * x * (1 - row / 3) + 4 * chance(index);
  return { outline: lump([x, y], 8.5, 7, index), colour: PATCH, pencil: 'hatched' };
}

export const GIRAFFE: Animal = {
  stride: 116,
  coat: COAT,
  farCoat: '#c99a55',
  mane: PATCH,
  body: [
    { outline: blob('-70,-142 -20,-154 30,-178 64,-152 62,-104 10,-92 -44,-98 -70,-112'), colour: COAT },
  ],
  behindBody: [],
  patches: times(15, patch),
  shoulder: [38, -112],
  hip: [-45, -112],
  legWidth: 5.8,
  hoof: { outline: blob('-13,-9 -1,-9 3,0 3,1 -14,1 -15,0'), colour: DARK, pencil: 'solid' },
  tail: { root: [-65, -136], length: 52, tuft: DARK },
  neck: { base: [36, -150], middle: [24, -48], end: [40, -104], radii: [24, 13, 10] },
  head: [{ outline: blob('-16,-16 10,-21 26,-6 48,-1 47,21 20,20 -14,14'), colour: COAT }],
  behindHead: [
    { outline: blob('-8,-8 -13,-34 -7,-35 0,-8'), colour: COAT },
    { outline: blob('2,-8 2,-36 8,-36 10,-8'), colour: COAT },
    { outline: oval([-10, -33], 4.4, 4), colour: DARK, pencil: 'solid' },
    { outline: oval([5, -35], 4.4, 4), colour: DARK, pencil: 'solid' },
  ],
  face: [
    { outline: oval([42, 12], 22, 22), colour: CREAM },
    { outline: oval([39, 4], 1.9, 2.3), colour: DARK, pencil: 'solid' },
    { outline: blob('26,7 31,14 44,13 44,15 30,16.5 24.5,9'), colour: DARK, pencil: 'solid' },
  ],
  eye: [9, -5],
  nose: [47, 9],
  ear: {
    root: [-9, -7],
    outside: { outline: blob('3,1 -8,-13 -29,-12 -29,-10 -14,6'), colour: COAT },
    inside: { outline: blob('-4,-1 -11,-8 -23,-9 -13,0'), colour: '#d98f6a' },
  },
};
