// Finds overlays that are too small to be seen at a glance, such as a foot's drift of a few pixels.
import type { Layer } from '../../../common/formats/measurements.ts';
import { between, boxOf, distance, type Point } from '../../../common/geometry.ts';
import { panned, type ScreenSize, type Zoom } from '../../player/index.ts';

/** As shares of the picture's longer side. */
const [WIDEST, MARGIN] = [0.12, 0.03];
const CLOSE = 4;

interface Spot {
  centre: Point;
  radius: number;
}

export function layersOn(layers: Layer[], frame: number): Layer[] {
  return layers.filter((layer) => layer.frame === null || layer.frame === frame);
}

/** A ring around the layers, if they are small enough to need one. */
export function spotOf(layers: Layer[], { width, height }: ScreenSize): Spot | null {
  const { left, top, right, bottom } = boxOf(layers.flatMap(({ strokes }) => strokes.flat()));
  const side = Math.max(width, height);
  const across = distance([left, top], [right, bottom]);
  if (across > side * WIDEST) return null;
  return { centre: between([left, top], [right, bottom], 0.5), radius: across / 2 + side * MARGIN };
}

export function closeUp({ centre: [x, y] }: Spot, { width, height }: ScreenSize): Zoom {
  return panned({ scale: CLOSE, x: x / width, y: y / height }, { x: 0, y: 0 });
}
