import { acacia, clouds, ground, groundMarks, type Landscape, oak, palm, planted, ridge } from './scenery.ts';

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
