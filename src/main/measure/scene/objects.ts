// The scenery of a vector shot.
import type { SceneObject, Shot } from '../../../common/formats/shot.ts';
import type { Drawing } from '../../../common/geometry.ts';
import type { ShownShot } from './types.ts';

export function nameOf({ id, class: kind }: SceneObject, index: number): string {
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
