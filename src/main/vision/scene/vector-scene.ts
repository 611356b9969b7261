// A vector take says for itself what is character and where the camera is.
import type { SceneObject, Shot } from '../../../common/formats/shot.ts';
import type { Drawing, Point } from '../../../common/geometry.ts';
import { CAST_PLANE } from '../../../common/vector-shot.ts';
import { fromFirst, stillPath } from './camera/pan.ts';
import { distinct, type Scene, type Scenery, type ShownShot, sceneKeys } from './scene.ts';

/** `given` is a camera that came with the take, and is believed before the shot's own. */
export function vectorScene(shot: ShownShot, marked: number[], given: Point[] | null): Scene {
  const { shown, cast, camera } = shot;
  const { kinds, exposure } = distinct(shown.map((own) => inked(cast.frames[own])));
  return {
    cels: kinds.map((character) => ({ character, trace: null })),
    exposure,
    keys: sceneKeys(marked, exposure),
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
    return isPainted ? { name: objectName(object, index), drawings: kinds, exposure, planes, parallax } : [];
  });
}

/** The scenery of a vector shot. */
export function objectName({ id, class: kind }: SceneObject, index: number): string {
  const name = typeof id === 'string' || typeof id === 'number' ? String(id) : kind;
  return name ? `"${name}"` : `object ${index + 1}`;
}

/** Before the camera moves it. */
export function drawingOf({ frames, strokes }: SceneObject, frame: number): Drawing {
  return inked(frames ? frames[frame] : strokes);
}

export function inked(drawing: number[][][] | null | undefined): Drawing {
  return (drawing ?? []).filter((stroke) => stroke.length > 0) as Drawing;
}

/** How far a plane moves on screen for each pixel of the camera's path. */
export function speedOf({ planes, z_ref }: Shot, plane: string): number {
  return z_ref / (planes.find(({ id }) => id === plane)?.z ?? Infinity);
}

/** The first frame of the take that shows this frame of the shot, or a later one. */
export function takeFrameOf({ shown }: ShownShot, own: number): number {
  const frame = shown.findIndex((each) => each >= own);
  return frame < 0 ? shown.length - 1 : frame;
}
