// Small drawings whose strokes are known.
import { createCanvas, Path2D } from '@napi-rs/canvas';
import sharp from 'sharp';

/** A grey picture of SVG paths. `solids` are filled, and the rest are drawn with a round pen. */
export function sketch(
  paths,
  { solids = [], pen = 3, ink = 0, paper = 255, width = 240, height = 160 } = {},
) {
  const context = createCanvas(width, height).getContext('2d');
  const shade = (level) => `rgb(${level},${level},${level})`;
  context.fillStyle = shade(paper);
  context.fillRect(0, 0, width, height);
  Object.assign(context, {
    fillStyle: shade(ink),
    strokeStyle: shade(ink),
    lineWidth: pen,
    lineCap: 'round',
    lineJoin: 'round',
  });
  for (const path of paths) context.stroke(new Path2D(path));
  for (const path of solids) context.fill(new Path2D(path));
  const { data } = context.getImageData(0, 0, width, height);
  return { width, height, data: Uint8Array.from({ length: width * height }, (_, pixel) => data[4 * pixel]) };
}

export function ring(x, y, radius) {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

export function repainted(grey, shadeAt) {
  const data = grey.data.map((shade, at) => shadeAt(shade, at % grey.width, Math.floor(at / grey.width)));
  return { ...grey, data };
}

export async function savePng(path, { data, width, height }, options = {}) {
  await sharp(data, { raw: { width, height, channels: 1 } })
    .png(options)
    .toFile(path);
  return path;
}
