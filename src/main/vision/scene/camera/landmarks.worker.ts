// Follows corners from picture to picture, for as long as each looks as it first did.

import { minus, type Point, plus } from '../../../../common/geometry.ts';
import type { Grey } from '../../../media/index.ts';
import { softened } from '../../greys.ts';
import { type Mover, NO_HISTORY, recorded, speedOn, stepOf } from './pan.ts';
import { cornerIn, findTemplate, type Template, TILE, templateAt } from './template.ts';

export interface Landmark extends Mover {
  patch: Template;
}

export interface PlaneLandmark {
  y: number;
  speed: number;
}

export interface Followed {
  /** To be carried into the next batch of pictures. */
  landmarks: Landmark[];
  /** How far the scenery moved into each picture. */
  steps: Point[];
  /** Of the landmarks that have kept to one speed. */
  marks: PlaneLandmark[];
}

/** In pictures. A part of the character may keep one speed for fewer. */
const PROOF = 8;

export default function follow({
  pictures,
  landmarks,
}: {
  pictures: Grey[];
  landmarks: Landmark[];
}): Followed {
  const steps = pictures.map(softened).map((picture) => {
    const found = landmarks.flatMap((landmark) => {
      const at = findTemplate(landmark.patch, picture, plus(landmark.at, landmark.by));
      return at ? { ...landmark, at, by: minus(at, landmark.at) } : [];
    });
    const step = stepOf(found, picture.width);
    const followed = found.map((landmark) => ({ ...landmark, history: recorded(landmark, step) }));
    landmarks = [...followed, ...newLandmarks(picture, followed)];
    return step;
  });
  const marks = landmarks.flatMap(({ at, history }) => {
    const speed = speedOn(history);
    return speed !== null && history.moves >= Math.min(PROOF, pictures.length - 1) ? { y: at[1], speed } : [];
  });
  return { landmarks, steps, marks };
}

/** One in each tile that has none. */
function newLandmarks(picture: Grey, known: Landmark[]): Landmark[] {
  const tileOf = (x: number, y: number): number =>
    Math.floor(y / TILE) * picture.width + Math.floor(x / TILE);
  const taken = new Set(known.map(({ at }) => tileOf(...at)));
  const fresh: Landmark[] = [];
  for (let top = 0; top < picture.height; top += TILE)
    for (let left = 0; left < picture.width; left += TILE) {
      const at = taken.has(tileOf(left, top)) ? null : cornerIn(picture, left, top);
      if (at) fresh.push({ at, by: [0, 0], history: NO_HISTORY, patch: templateAt(picture, at) });
    }
  return fresh;
}
