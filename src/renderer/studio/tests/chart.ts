// From a plot's frames and figures to places in a box.
import type { Bar, Plot } from '../../../common/formats/measurements.ts';
import { boxOf, type Point, type Stroke } from '../../../common/geometry.ts';

/** Room above and below the curves, as a share of their range. */
const MARGIN = 0.14;

export interface Chart {
  /** The figures that the box spans, before its margins. */
  least: number;
  most: number;
  /** The middle of a frame's cell, as on the timeline. */
  x: (frame: number) => number;
  y: (figure: number) => number;
  /** No more than two points to a pixel's column, which keep its lowest and highest figure. */
  trace: (points: Point[]) => Point[];
}

/** A chart that has room for the plot, its bar and the parent's curve. */
export function chartOf(
  plot: Plot,
  parent: Plot | undefined,
  frames: number,
  { width, height }: { width: number; height: number },
): Chart {
  const limits = limitsOf(plot.bar).map((limit): Point => [0, limit]);
  const all = [plot.points, parent?.points ?? [], limits].flat();
  const { top, bottom: most } = boxOf(all.length > 0 ? all : [[0, 0]]);
  // Against a ceiling, the height of a figure should be its size.
  const least = plot.bar.min === undefined ? Math.min(0, top) : top;
  const range = most - least || 1;
  const x = (frame: number): number => ((frame + 0.5) / frames) * width;
  const y = (figure: number): number => (height * (MARGIN + 1 - (figure - least) / range)) / (1 + 2 * MARGIN);
  const trace = (points: Point[]): Point[] => {
    const columns = Map.groupBy(points, ([frame]) => Math.floor(x(frame)));
    return [...columns].flatMap(([column, within]) => (column < width ? extremes(within) : []));
  };
  return { least, most, x, y, trace };
}

/** A plot in the timeline's frames, in which the take may be slid, repeated or at another rate. */
export function onTimeline(plot: Plot, ownFrames: number[]): Plot {
  const figures = new Map(plot.points);
  const points = ownFrames.flatMap((own, frame): Point[] => {
    const figure = figures.get(own);
    return figure === undefined || own === ownFrames[frame - 1] ? [] : [[frame, figure]];
  });
  return { ...plot, points };
}

export function limitsOf({ min, max }: Bar): number[] {
  return [min, max].filter((limit) => limit !== undefined);
}

function extremes(points: Point[]): Point[] {
  const lowest = points.reduce((a, b) => (b[1] < a[1] ? b : a));
  const highest = points.reduce((a, b) => (b[1] > a[1] ? b : a));
  return points.filter((point) => point === lowest || point === highest);
}

/** An SVG path. With round caps, a stroke of one point shows as a dot. */
export function curvePath(strokes: Stroke[]): string {
  return strokes.map((stroke) => (stroke.length > 0 ? `M${stroke.join('L')}h0` : '')).join('');
}

export function dotsOf(points: Point[]): string {
  return curvePath(points.map((point) => [point]));
}
