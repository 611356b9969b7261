import { createCanvas } from '@napi-rs/canvas';
import type { Drawing } from '../../../common/geometry.ts';
import type { Size } from '../../media/index.ts';
import { cutOut } from './cut-out.ts';
import type { Silhouette } from './silhouette.ts';

/** `zoom` takes the polygons' pixels to those of `size`. */
export default function fillPolygons(request: { frames: Drawing[]; size: Size; zoom: number }): Silhouette[] {
  const { frames, size, zoom } = request;
  const canvas = createCanvas(size.width, size.height);
  const pen = canvas.getContext('2d');
  return frames.map((polygons) => {
    pen.reset();
    // A contour runs through the middles of the subject's outermost pixels, so its line belongs to it too.
    pen.setTransform(zoom, 0, 0, zoom, zoom / 2, zoom / 2);
    for (const polygon of polygons.filter((corners) => corners.length > 2)) {
      pen.beginPath();
      for (const [x, y] of polygon) pen.lineTo(x, y);
      pen.closePath();
      pen.fill();
      pen.stroke();
    }
    return cutOut({ ...size, data: canvas.data(), isLossy: false }) ?? [];
  });
}
