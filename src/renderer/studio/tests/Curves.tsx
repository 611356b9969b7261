import { memo, type ReactElement } from 'react';
import type { Plot } from '../../../common/formats/measurements.ts';
import type { Point } from '../../../common/geometry.ts';
import { chartOf, dotsOf, limitsOf, pathOf } from './chart.ts';
import './plot.css';

/** Points closer together than this, in pixels, are left as a line. */
const DOT_ROOM = 6;

interface CurvesProps {
  plot: Plot;
  parent?: Plot;
  frames: number;
  width: number;
  height: number;
}

/** A test's figures over time, over its parent's, with the range that fails shaded. */
export const Curves = memo(function Curves({ plot, parent, frames, ...size }: CurvesProps): ReactElement {
  const { x, y, trace } = chartOf(plot, parent, frames, size);
  const { width, height } = size;
  const { min = -Infinity, max = Infinity } = plot.bar;
  const placed = (points: Point[]): Point[] => points.map(([frame, figure]) => [x(frame), y(figure)]);
  const points = trace(plot.points);
  return (
    <svg className="curves" {...size} aria-hidden>
      {max < Infinity && <rect width={width} height={y(max)} />}
      {min > -Infinity && <rect width={width} y={y(min)} height={height - y(min)} />}
      {limitsOf(plot.bar).map((limit) => (
        <path key={limit} className="limit" d={`M0,${y(limit)}H${width}`} />
      ))}
      {parent && <path className="parent" d={pathOf([placed(trace(parent.points))])} />}
      <path className="own" d={pathOf([placed(points)])} />
      {points.length * DOT_ROOM <= width && (
        <>
          <path className="own dots" d={dotsOf(placed(points))} />
          <path
            className="failing dots"
            d={dotsOf(placed(points.filter(([, figure]) => figure < min || figure > max)))}
          />
        </>
      )}
    </svg>
  );
});
