import type { Drawing } from '../../common/geometry.ts';

export interface Category {
  name: string;
}

/** What a classifier makes of one drawing. */
export interface Classification {
  /** Of the category that was asked about. */
  probability: number;
  /** The likeliest category. Null for blank paper, which is not shown to the classifier. */
  guess: { category: string; probability: number } | null;
}

export interface Classifier {
  category: string;
  model: { name: string; digest: string };
  /** One for each of the scene's cels. */
  readings: Classification[];
  /** The probability that it gives each of some real doodles. Empty where none is at hand. */
  realDoodles: number[];
}

/** The stroke statistics of many doodles. */
export interface Population {
  /** Of each statistic. */
  deviations: number[];
  /** Each doodle's statistics, in deviations. */
  places: number[][];
  /** How remote some of the doodles are from the others. */
  baseline: number[];
}

/** The recognised doodles of one category. */
export interface RealDoodles {
  /** What their own records call them. */
  word: string | null;
  credit: string | null;
  /** Each a `Drawing` as JSON. Few are ever shown, and text passes between threads many times faster. */
  drawings: string[];
  strokeCounts: number[];
  population: Population;
}

export interface References extends RealDoodles {
  word: string;
  warnings: string[];
}

export interface ChosenDoodle {
  strokes: Drawing;
  credit: string | null;
}
