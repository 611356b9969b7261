// Six numbers that describe a drawing's manner, whatever its size and place.
import { boxOf, type Drawing, distance, minus, neighbours, type Stroke } from '../../../common/geometry.ts';
import { highest, mean, median, sum } from '../../../common/statistics.ts';
import { DOODLE_SIDE } from './doodle.ts';

/** In order: each one's name in a result, and what is said of a drawing with too little or too much of it. */
const STATISTICS = [
  { name: 'strokes', low: 'fewer strokes', high: 'more strokes' },
  { name: 'log_points', low: 'less detail', high: 'more detail' },
  { name: 'median_segment', low: 'shorter straight runs', high: 'longer straight runs' },
  { name: 'total_length', low: 'less line', high: 'more line' },
  { name: 'mean_turn', low: 'gentler turns', high: 'sharper turns' },
  { name: 'aspect', low: 'a taller shape', high: 'a wider shape' },
] as const;

/** The drawing must not be blank. */
export function strokeStatistics(drawing: Drawing): number[] {
  const points = drawing.flat();
  const { left, top, right, bottom } = boxOf(points);
  const [width, height] = [right - left, bottom - top];
  const factor = DOODLE_SIDE / Math.max(width, height, 1);
  const lengths = drawing.flatMap((stroke) => neighbours(stroke).map(([a, b]) => distance(a, b) * factor));
  const turns = drawing.flatMap(turnsOf);
  return [
    drawing.length,
    Math.log(points.length),
    lengths.length > 0 ? median(lengths) : 0,
    sum(lengths) / DOODLE_SIDE,
    turns.length > 0 ? mean(turns) : 0,
    (width * factor) / Math.max(height * factor, 1),
  ];
}

export function byName(statistics: number[]): Record<string, number | undefined> {
  return Object.fromEntries(STATISTICS.map(({ name }, index) => [name, statistics[index]]));
}

/** Such as "more strokes", given how far a drawing is from another on each statistic, in deviations. */
export function describeLargest(gaps: number[]): string {
  const gapAt = (index: number): number => gaps[index] ?? 0;
  const index = highest(STATISTICS.keys(), (each) => Math.abs(gapAt(each))) ?? 0;
  const { low, high } = STATISTICS[index] ?? STATISTICS[0];
  return gapAt(index) < 0 ? low : high;
}

/** From 0 to π at each inner point. */
function turnsOf(stroke: Stroke): number[] {
  const headings = neighbours(stroke).map(([a, b]) => {
    const [x, y] = minus(b, a);
    return Math.atan2(y, x);
  });
  return neighbours(headings).map(([from, to]) => Math.PI - Math.abs(Math.PI - Math.abs(to - from)));
}
