// What the tests against doodles share.

import type { Drawing } from '../../../common/geometry.ts';
import { type Lack, notRun } from '../finding.ts';
import { celOn } from '../scene/exposure.ts';
import type { Scene } from '../scene/types.ts';
import { isBlank } from './doodle.ts';

export const NOTHING_DRAWN: Lack = notRun(
  'There is no character to compare. Give a take with lines on its keys.',
);

export interface Key {
  frame: number;
  character: Drawing;
}

/** The character on each key, or null where it is on none. */
export function drawnKeys(scene: Scene): Key[] | null {
  const all = scene.keys.map((frame) => ({ frame, character: celOn(scene, frame).character }));
  return all.every(({ character }) => isBlank(character)) ? null : all;
}
