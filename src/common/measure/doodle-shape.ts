import type { Design } from '../formats/design.ts';

/** A doodle as an SVG path, and the box that just holds it. */
export function doodleShape(strokes: Design['drawing']): { path: string; viewBox: string } {
  const path = strokes
    .map(([xs = [], ys = []]) => `M${xs.map((x, index) => `${x} ${ys[index]}`).join('L')}h0`)
    .join('');
  const [left, width] = extent(strokes.flatMap(([xs = []]) => xs));
  const [top, height] = extent(strokes.flatMap(([, ys = []]) => ys));
  return { path, viewBox: `${left} ${top} ${width} ${height}` };
}

function extent(values: number[]): [start: number, length: number] {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  return [least, most - least || 1];
}
