// A vector take says for itself what is character and where the camera is.
import type { Shot } from '../../../common/formats/shot.ts';
import type { Point } from '../../../common/geometry.ts';
import { CAST_PLANE } from '../../../common/shot/paint.ts';
import { fromFirst, stillPath } from './camera/paths.ts';
import { distinct, keysOf } from './exposure.ts';
import { drawingOf, inked, nameOf, speedOf } from './objects.ts';
import type { Scene, Scenery, ShownShot } from './types.ts';

/** `given` is a camera that came with the take, and is believed before the shot's own. */
export function vectorScene(shot: ShownShot, marked: number[], given: Point[] | null): Scene {
  const { shown, cast, camera } = shot;
  const { kinds, exposure } = distinct(shown.map((own) => inked(cast.frames[own])));
  return {
    cels: kinds.map((character) => ({ character, trace: null })),
    exposure,
    keys: keysOf(marked, exposure),
    camera: {
      path: fromFirst(given ?? shown.map((own) => (camera?.[own] ?? [0, 0]) as Point)),
      origin: given || camera ? 'given' : 'assumed_still',
    },
    scenery: sceneryOf(shot, shown),
  };
}

function sceneryOf(shot: Shot, shown: number[]): Scenery[] {
  const planes = [stillPath(shown.length)];
  const held = shown.map(() => 0);
  return (shot.objects ?? []).flatMap((object, index) => {
    const { kinds, exposure } = object.frames
      ? distinct(shown.map((own) => drawingOf(object, own)))
      : { kinds: [drawingOf(object, 0)], exposure: held };
    const isPainted = object.plane !== CAST_PLANE && kinds.some((drawing) => drawing.length > 0);
    const parallax = speedOf(shot, object.plane);
    return isPainted ? { name: nameOf(object, index), drawings: kinds, exposure, planes, parallax } : [];
  });
}
