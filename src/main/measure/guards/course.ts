// The best way through the footage for a take that never turns back in it.
import { highest } from '../../../common/statistics.ts';

export interface Course {
  /** The mean likeness along it. */
  fit: number;
  /** The column that each row is given. */
  columns: number[];
}

/**
 * It may wait or skip, so holds and retiming cost nothing. It may start anywhere and go once round, since a
 * cycle can be drawn from any of its poses.
 */
export function forwardCourse(likeness: number[][]): Course {
  const starts = (likeness[0] ?? []).map((_, start) => courseFrom(likeness, start));
  return highest(starts, ({ fit }) => fit) as Course;
}

export function backwardCourse(likeness: number[][]): Course {
  const { fit, columns } = forwardCourse(likeness.toReversed());
  return { fit, columns: columns.toReversed() };
}

function courseFrom(likeness: number[][], start: number): Course {
  const count = likeness[0]?.length ?? 0;
  // The best total that ends at each step from the start, or before it.
  const totals = new Float64Array(count);
  const chosen = likeness.map((row) => {
    const steps = new Uint16Array(count);
    for (let step = 0, best = -Infinity, bestStep = 0; step < count; step++) {
      const total = (totals[step] as number) + (row[(start + step) % count] as number);
      if (total > best) [best, bestStep] = [total, step];
      totals[step] = best;
      steps[step] = bestStep;
    }
    return steps;
  });
  let step = count - 1;
  const columns = chosen.toReversed().map((steps) => {
    step = steps[step] as number;
    return (start + step) % count;
  });
  return { fit: (totals[count - 1] as number) / likeness.length, columns: columns.toReversed() };
}
