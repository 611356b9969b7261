import { blob, oval } from '../shapes.ts';
import type { Animal } from './animal.ts';

const COAT = '#c98d52';
const WOOL = '#8b562f';
const DARK = '#4b2d1b';

export const CAMEL: Animal = {
  stride: 116,
  coat: COAT,
  farCoat: '#96633a',
  body: [
    {
      outline: blob('-82,-166 -40,-180 30,-182 66,-156 70,-110 14,-92 -40,-100 -78,-104 -86,-134'),
      colour: COAT,
    },
    { outline: blob('-74,-150 -60,-186 -48,-222 -24,-222 -10,-180 0,-150'), colour: COAT },
    { outline: blob('-12,-150 -2,-182 10,-226 34,-226 46,-184 62,-150'), colour: COAT },
  ],
  behindBody: [],
  patches: [
    '-66,-228 -8,-228 -14,-194 -28,-204 -36,-190 -46,-204 -62,-192',
    '-6,-232 52,-232 48,-196 32,-208 22,-194 14,-208 -2,-196',
  ].map((corners) => ({ outline: blob(corners), colour: WOOL, pencil: 'hatched' })),
  shoulder: [42, -112],
  hip: [-56, -114],
  legWidth: 6.6,
  hoof: { outline: blob('-15,-10 -1,-11 10,-2 9,1 -16,1 -18,-2'), colour: WOOL, pencil: 'hatched' },
  tail: { root: [-77, -150], length: 46, tuft: WOOL },
  neck: { base: [56, -140], middle: [58, 6], end: [62, -76], radii: [24, 19, 12] },
  head: [{ outline: blob('-18,-16 8,-22 24,-12 50,-12 54,12 40,20 14,16 -16,18'), colour: COAT }],
  behindHead: [
    { outline: blob('-12,-10 -14,-30 -5,-23 -1,-35 4,-23 14,-29 12,-10'), colour: WOOL, pencil: 'hatched' },
  ],
  face: [
    { outline: oval([46, 4], 29, 26), colour: '#e5bd88' },
    { outline: oval([42, -4], 3.2, 1.7), colour: DARK, pencil: 'solid' },
    { outline: blob('24,2 32,9 52,6 52,8 31,11.5 23,4'), colour: DARK, pencil: 'solid' },
  ],
  eye: [10, -6],
  nose: [52, 2],
  ear: {
    root: [-9, -7],
    outside: { outline: blob('4,1 -4,-13 -21,-14 -21,-12 -12,5'), colour: COAT },
    inside: { outline: blob('-3,-2 -7,-8 -16,-10 -10,-1'), colour: WOOL },
  },
};
