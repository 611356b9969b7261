import { blob, oval } from '../shapes.ts';
import type { Animal } from './animal.ts';

const COAT = '#fbf3e4';
const PATCH = '#8a4f2d';
const PINK = '#f2b3a6';
const HORN = '#e6cf9a';
const LINE = '#7a4038';

export const COW: Animal = {
  stride: 108,
  coat: COAT,
  farCoat: '#cbbfae',
  body: [
    {
      outline: blob('-96,-166 -50,-163 0,-157 56,-170 92,-146 88,-84 40,-68 -20,-60 -76,-76 -98,-112'),
      colour: COAT,
    },
  ],
  behindBody: [
    { outline: blob('-58,-84 -10,-80 -14,-50 -50,-50'), colour: PINK },
    { outline: blob('-44,-60 -37,-60 -38,-41 -45,-41'), colour: PINK },
    { outline: blob('-29,-60 -22,-60 -20,-41 -27,-41'), colour: PINK },
  ],
  patches: [
    '-104,-160 -66,-176 -44,-148 -62,-134 -66,-112 -100,-116',
    '-18,-172 40,-176 38,-140 18,-136 10,-114 -22,-126',
    '-44,-112 -22,-114 -6,-94 -22,-80 -46,-90',
    '36,-116 58,-126 70,-104 54,-90 34,-96',
  ].map((corners) => ({ outline: blob(corners), colour: PATCH, pencil: 'hatched' })),
  shoulder: [54, -90],
  hip: [-64, -92],
  legWidth: 8,
  hoof: { outline: blob('-15,-11 1,-11 5,0 5,1 -16,1 -17,0'), colour: '#4a382f', pencil: 'solid' },
  tail: { root: [-88, -150], length: 66, tuft: PATCH },
  neck: { base: [62, -128], middle: [26, -12], end: [50, -32], radii: [36, 28, 21] },
  head: [
    { outline: blob('-22,-30 16,-34 30,-6 46,14 26,36 -8,26 -26,4'), colour: COAT },
    { outline: oval([33, 19], 23, 19), colour: PINK },
  ],
  behindHead: [
    { outline: blob('-14,-22 -24,-38 -15,-54 -14,-52 -13,-38 -1,-28'), colour: HORN },
    { outline: blob('4,-26 15,-38 13,-53 14,-55 26,-38 16,-20'), colour: HORN },
    { outline: blob('-12,24 2,24 4,44 10,52 10,53 -20,53 -20,52 -14,44'), colour: '#eab63f' },
    { outline: oval([-5, 55], 3.5, 3.5), colour: LINE, pencil: 'solid' },
  ],
  face: [
    { outline: blob('-30,-36 2,-38 -4,-16 -6,6 -30,12'), colour: PATCH, pencil: 'hatched' },
    { outline: oval([33, 19], 23, 19), colour: PINK },
    { outline: oval([43, 12], 2.6, 3.6), colour: LINE, pencil: 'solid' },
    { outline: blob('21,19 30,27 46,26 46,28 29,30 20,21'), colour: LINE, pencil: 'solid' },
  ],
  eye: [10, -9],
  nose: [55, 18],
  ear: {
    root: [-14, -16],
    outside: { outline: blob('4,-2 -12,-14 -36,-4 -36,-2 -14,12'), colour: PATCH },
    inside: { outline: blob('-4,-1 -14,-6 -28,-2 -14,4'), colour: PINK },
  },
};
