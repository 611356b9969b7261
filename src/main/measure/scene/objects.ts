// The scenery of a vector shot.
import type { SceneObject } from '../../../common/formats/shot.ts';
import type { Drawing } from '../../../common/geometry.ts';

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
