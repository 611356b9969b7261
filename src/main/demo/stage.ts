// The picture's size, and where the animal and the camera are on each frame.

import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import type { Point } from '../../common/geometry.ts';
import type { Animal } from './animals/animal.ts';
import { type Figure, flesh } from './figure.ts';
import { CYCLE, type Gait } from './gait.ts';
import { describePose, rig } from './rig.ts';

export const WIDTH = 640;
export const HEIGHT = 360;
export const FRAMES = 72;
/** The height in the picture at which the near feet stand. */
export const GROUND = 314;

export interface Staging {
  animal: Animal;
  /** The share of the animal's travel that the camera follows. */
  follow: number;
}

export interface StagedFrame {
  figure: Figure;
  pose: object;
  /** How far the ground has moved to the right on screen since frame 0. */
  pan: number;
}

export function stage({ animal, follow }: Staging, motion: Gait): StagedFrame {
  const travel = motion.travel * animal.stride;
  const crossing = ((FRAMES / CYCLE) * animal.stride * (1 - follow)) / 2;
  const pan = -follow * travel;
  const origin: Point = [WIDTH / 2 - 24 - crossing + travel + pan, GROUND];
  const skeleton = rig(animal, motion, origin);
  return { figure: flesh(animal, motion, skeleton), pose: describePose(animal, skeleton), pan };
}

/** A new picture, covered in one colour. */
export function blankCanvas(colour: string): SKRSContext2D {
  const context = createCanvas(WIDTH, HEIGHT).getContext('2d');
  context.fillStyle = colour;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  return context;
}
