import type { Layer } from '../../common/formats/measurements.ts';
import { type Drawing, lengthOf, type Point, plus, scaled, simplify } from '../../common/geometry.ts';
import type { Camera, Scenery } from '../vision/index.ts';

const MAX_POINTS = 400;

/** A layer of the longest strokes that fit in one, or none if there are no strokes. */
export function linesLayer(label: string, tone: Layer['tone'], frame: number, drawing: Drawing): Layer[] {
  let points = 0;
  const strokes = drawing
    .map((stroke) => simplify(stroke, 0.5))
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .filter((stroke) => {
      const hasRoom = points < MAX_POINTS;
      points += stroke.length;
      return hasRoom;
    });
  return strokes.length > 0 ? [{ label, tone, shape: 'lines', frame, strokes }] : [];
}

export function onScreen(
  drawing: Drawing,
  { parallax }: Pick<Scenery, 'parallax'>,
  camera: Camera,
  frame: number,
): Drawing {
  const shift = scaled(camera.path[frame] as Point, parallax);
  return drawing.map((stroke) => stroke.map((point) => plus(point, shift)));
}
