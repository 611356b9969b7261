// Which parts of a figure's outlines a pencil would draw.
import type { Point } from '../../common/geometry.ts';
import type { Figure } from './figure.ts';
import { encloses, type Shape, times } from './shapes.ts';

const DESIGN_SIZE = 255;

/** The edge of the mass that shapes make together. */
export function contour(shapes: Shape[]): Point[][] {
  return shapes.flatMap((shape) =>
    uncovered(
      shape,
      shapes.filter((other) => other !== shape),
    ),
  );
}

/** The figure as the strokes of a Quick, Draw! record: each a list of x and a list of y, from 0 to 255. */
export function designStrokes(figure: Figure): number[][][] {
  const lines = figure.flatMap(({ shapes, marks }, depth) => {
    const nearer = figure.slice(depth + 1).flatMap((layer) => layer.shapes);
    const shows = (point: Point): boolean => isOn(shapes, point) && !isOn(nearer, point);
    return [
      ...shapes.flatMap((shape) =>
        uncovered(shape, [...shapes.filter((other) => other !== shape), ...nearer]),
      ),
      ...marks.flatMap((mark) => runs(mark.outline, shows)),
    ];
  });
  const axes = times(2, (axis) => lines.flat().map((point) => point[axis] as number));
  const size = Math.max(...axes.map((values) => Math.max(...values) - Math.min(...values)));
  const corner = axes.map((values) => Math.min(...values));
  return lines.map((line) =>
    corner.map((least, axis) =>
      line.map((point) => Math.round((((point[axis] as number) - least) * DESIGN_SIZE) / size)),
    ),
  );
}

function uncovered({ outline }: Shape, covers: Shape[]): Point[][] {
  return runs(outline, (point) => !isOn(covers, point));
}

function isOn(shapes: Shape[], point: Point): boolean {
  return shapes.some(({ outline }) => encloses(outline, point));
}

/** The unbroken stretches of a closed outline that show. Each runs on by a point, so that lines meet. */
function runs(outline: Point[], shows: (point: Point) => boolean): Point[][] {
  const shown = outline.map(shows);
  const start = Math.max(0, shown.indexOf(false));
  const lines: Point[][] = [[]];
  for (let step = 0; step <= outline.length; step++) {
    const index = (start + step) % outline.length;
    const point = outline[index] as Point;
    lines.at(-1)?.push(point);
    if (!shown[index]) lines.push([point]);
  }
  return lines.filter((line) => line.length > 3);
}
