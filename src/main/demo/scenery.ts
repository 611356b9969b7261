// Landscapes, as planes that pass the camera at their own speeds.
import { type Point, plus } from '../../common/geometry.ts';
import { blob, chance, limb, lump, oval, type Shape, shifted, times } from './shapes.ts';
import { GROUND, HEIGHT, WIDTH } from './stage.ts';

/** Wide enough for the longest pan. */
const SPAN = WIDTH + 280;

interface Plane {
  /** 1 for the ground that the animal walks on, less for what is farther. */
  speed: number;
  shapes: Shape[];
}

export interface Landscape {
  /** At the top, and at the horizon. */
  sky: [string, string];
  sun: Point;
  distance: Plane[];
  /** The ground, the path across it, and the grass and pebbles by which feet are judged. */
  ground: Shape[];
  marks: Shape[];
}

type Vegetation = (leaves: string, light: string) => Shape[];

const oak: Vegetation = (leaves, light) => [
  { outline: blob('-6,4 -3,-14 -3,-44 3,-44 3,-14 6,4'), colour: '#76624a' },
  { outline: blob('-34,-22 -36,-48 -22,-52 -18,-76 8,-80 16,-62 34,-58 38,-26 4,-18'), colour: leaves },
  { outline: lump([6, -58], 15, 12, 2), colour: light },
];

const acacia: Vegetation = (leaves, light) => [
  { outline: blob('-4,4 -1,-26 -26,-56 -21,-56 1,-34 20,-58 25,-58 5,-26 4,4'), colour: '#7d5c44' },
  { outline: blob('-62,-48 -44,-66 -18,-66 -4,-78 32,-74 64,-52 20,-49 -20,-52'), colour: leaves },
  { outline: lump([14, -67], 22, 5, 4), colour: light },
];

const palm: Vegetation = (leaves, light) => [
  { outline: blob('-4,4 -2,-36 7,-72 11,-72 4,-36 5,4'), colour: '#96694c' },
  ...[-36, 38, -28, 30, -14, 16].map((reach, index) => ({
    outline: limb([
      [[9, -68], 1],
      [[9 + reach * 0.55, -104 + Math.abs(reach) * 0.8], 6],
      [[9 + reach * 1.1, -116 + Math.abs(reach) * 1.7], 0.3],
    ]),
    colour: index < 2 ? leaves : light,
  })),
];

const OAK = oak('#5f9a5c', '#7db36a');
const FAR_OAK = oak('#83b48c', '#93c096');
const ACACIA = acacia('#7c8a48', '#98a257');
const FAR_ACACIA = acacia('#b0a377', '#b9ad7e');
const PALM = palm('#4f8767', '#68a074');

export const MEADOW: Landscape = {
  sky: ['#6fb4e6', '#e3f3f2'],
  sun: [560, 52],
  distance: [
    clouds('#ffffffd9'),
    { speed: 0.12, shapes: [ridge(188, 20, 430, '#a5c8cf')] },
    {
      speed: 0.3,
      shapes: [
        ridge(222, 12, 520, '#a6cd9a'),
        ...planted(FAR_OAK, [250, 236], 0.5),
        ...planted(FAR_OAK, [480, 238], 0.6),
      ],
    },
    {
      speed: 0.6,
      shapes: [
        ridge(252, 7, 610, '#93c477'),
        ...planted(OAK, [52, 264], 1.5),
        ...planted(OAK, [596, 264], 1.15),
      ],
    },
  ],
  ground: ground('#7fb75f', '#dcc592', '#6ca851'),
  marks: groundMarks('#437f3c', '#a58c62', '#fff6d6'),
};

export const SAVANNA: Landscape = {
  sky: ['#74bde8', '#fff0cf'],
  sun: [96, 132],
  distance: [
    clouds('#fff6e6bf'),
    { speed: 0.12, shapes: [ridge(208, 20, 560, '#bdb3bf')] },
    {
      speed: 0.3,
      shapes: [
        ridge(238, 5, 470, '#d3c190'),
        ...planted(FAR_ACACIA, [190, 246], 0.5),
        ...planted(FAR_ACACIA, [470, 246], 0.42),
      ],
    },
    {
      speed: 0.6,
      shapes: [
        ridge(257, 3, 380, '#cdb96f'),
        ...planted(ACACIA, [84, 266], 1.1),
        ...planted(ACACIA, [620, 268], 1.5),
      ],
    },
  ],
  ground: ground('#bfae5a', '#d29a68', '#a99c4a'),
  marks: groundMarks('#757430', '#96623f', '#f8e3a1'),
};

export const DESERT: Landscape = {
  sky: ['#7f9fd6', '#ffdcc0'],
  sun: [548, 120],
  distance: [
    clouds('#ffeee6a6'),
    { speed: 0.12, shapes: [ridge(203, 15, 340, '#e0b9b4')] },
    { speed: 0.3, shapes: [ridge(229, 14, 450, '#f0c7a2')] },
    {
      speed: 0.6,
      shapes: [
        ridge(254, 8, 560, '#f5d5a4'),
        ...planted(PALM, [58, 268], 1.3),
        ...planted(PALM, [104, 268], 0.85),
        ...planted(PALM, [612, 268], 1.15),
      ],
    },
  ],
  ground: ground('#eec88f', '#f8e0b2', '#e5b97e'),
  marks: groundMarks('#9a9455', '#bd8f60', '#e8766b'),
};

function planted(plant: Shape[], at: Point, size: number): Shape[] {
  return shifted(plant, ([x, y]) => plus(at, [x * size, y * size]));
}

/** Land from a rolling skyline down to the foot of the picture. */
function ridge(level: number, height: number, wavelength: number, colour: string): Shape {
  const skyline = times(SPAN / 8, (step): Point => {
    const turn = (2 * Math.PI * step * 8) / wavelength + level;
    return [step * 8 - 16, level - height * (Math.sin(turn) + 0.35 * Math.sin(2.3 * turn + 1))];
  });
  return { outline: [...skyline, [SPAN, HEIGHT + 9], [-16, HEIGHT + 9]], colour };
}

function clouds(colour: string): Plane {
  const outline = blob('-52,8 -44,-8 -26,-6 -20,-24 6,-26 14,-10 34,-14 42,0 56,8 0,10');
  const shapes = times(4, (index) =>
    planted([{ outline, colour }], [70 + 185 * index, 44 + 46 * (index % 2)], 0.6 + 0.5 * chance(index, 3)),
  );
  return { speed: 0.05, shapes: shapes.flat() };
}

function ground(verge: string, path: string, front: string): Shape[] {
  return [ridge(274, 2, 420, verge), ridge(GROUND - 17, 1.5, 230, path), ridge(GROUND + 19, 2, 190, front)];
}

function groundMarks(grass: string, stone: string, flower: string): Shape[] {
  const tuft = [
    {
      outline: blob('-3,1 -9,-11 -9,-12 -2,-3 -1,-1 0,-17 1,-17 1,-1 2,-3 10,-13 10,-12 3,1'),
      colour: grass,
    },
  ];
  const inBloom = [...tuft, { outline: oval([0.5, -17], 3, 2.6), colour: flower }];
  const scatter = (
    count: number,
    top: number,
    depth: number,
    make: (at: Point, seed: number) => Shape[],
  ): Shape[] =>
    times(count, (seed) =>
      make([((seed + 0.7 * chance(seed, top)) * SPAN) / count, top + depth * chance(top, seed, 1)], seed),
    ).flat();
  const pebble = (at: Point, seed: number): Shape[] => {
    const size = 1.6 + 2.6 * chance(seed);
    return [{ outline: lump(at, size * 1.5, size * 0.75, seed), colour: stone }];
  };
  return [
    ...scatter(15, 284, 11, (at) => planted(tuft, at, 0.7)),
    ...scatter(30, GROUND + 3, 10, pebble),
    ...scatter(16, GROUND + 29, 16, (at, seed) => planted(seed % 2 ? inBloom : tuft, at, 1.1)),
  ];
}
