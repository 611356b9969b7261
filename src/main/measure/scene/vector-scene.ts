// A vector take says for itself what is character and where the camera is.
import type { Shot } from '../../../common/formats/shot.ts';
import { type Drawing, minus, type Point } from '../../../common/geometry.ts';
import type { Clip } from '../../media/clip.ts';
import { pictureOnFrame } from '../../media/schedule.ts';
import { distinct, keysOf } from './exposure.ts';
import type { Scene } from './types.ts';

/** `given` is a camera that came with the take, and is believed before the shot's own. */
export function vectorScene(
  shot: Shot,
  { starts, frames, keys }: Pick<Clip, 'starts' | 'frames' | 'keys'>,
  given: Point[] | null,
): Scene {
  const shown = Array.from({ length: frames }, (_, frame) => pictureOnFrame(starts, frame));
  const { kinds, exposure } = distinct(shown.map((own) => inked(shot.cast.frames[own])));
  const path = given ?? shown.map((own) => (shot.camera?.[own] ?? [0, 0]) as Point);
  return {
    cels: kinds.map((character) => ({ character, trace: null })),
    exposure,
    keys: keysOf(keys, exposure),
    camera: {
      path: path.map((place) => minus(place, path[0] as Point)),
      origin: given || shot.camera ? 'given' : 'assumed_still',
    },
  };
}

function inked(drawing: number[][][] | null | undefined): Drawing {
  return (drawing ?? []).filter((stroke) => stroke.length > 0) as Drawing;
}
