import { memo, type ReactElement, useMemo, useRef } from 'react';
import type { Plot } from '../../../common/formats/measurements.ts';
import type { Point } from '../../../common/geometry.ts';
import { describeBar, figure } from '../../../common/measure/index.ts';
import { useSize } from '../../ui/index.ts';
import type { Desk } from '../desk/index.ts';
import { type Chart, chartOf, curvePath, dotsOf, limitsOf, onTimeline } from './chart.ts';
import { usePlayhead } from './playhead.ts';
import type { TestsView } from './shortlist.ts';
import './plot.css';

/** The least distance between two of the axis's figures, in pixels. */
const LABEL_HEIGHT = 13;

interface Plots {
  plot: Plot;
  parent: Plot | undefined;
}

interface TimePlotProps extends Plots {
  worst: number | null;
  /** The take's frame on each of the timeline's. */
  ownFrames: number[];
}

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
      {parent && <path className="parent" d={curvePath([placed(trace(parent.points))])} />}
      <path className="own" d={curvePath([placed(points)])} />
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

/** A track of the player's timeline, which gives it a ruler, a playhead and scrubbing. */
export function TimePlot({ worst, ownFrames, ...own }: TimePlotProps): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const frames = ownFrames.length;
  const [plot, parent] = useMemo(
    () => [onTimeline(own.plot, ownFrames), own.parent && onTimeline(own.parent, ownFrames)] as const,
    [own.plot, own.parent, ownFrames],
  );
  const chart = useMemo(() => chartOf(plot, parent, frames, size), [plot, parent, frames, size]);
  const worstAt = worst === null ? -1 : ownFrames.indexOf(worst);
  return (
    <div ref={box} className="time-plot figures">
      {size.width > 0 && <Curves plot={plot} parent={parent} frames={frames} {...size} />}
      {axisOf(plot, chart).map((value) => (
        <span key={value} className="plot-figure" style={{ top: chart.y(value) }}>
          {figure(value)}
        </span>
      ))}
      {worstAt >= 0 && (
        <div className="plot-worst" style={{ left: chart.x(worstAt) }} data-is-late={worstAt > frames * 0.75}>
          <span>Worst</span>
        </div>
      )}
    </div>
  );
}

/** What the curves are, with their figures under the playhead. */
export function PlotKey({
  desk,
  tests,
  plot,
  parent,
}: Plots & { desk: Desk; tests: TestsView }): ReactElement {
  const { frame } = usePlayhead(desk);
  const bar = describeBar(plot);
  const key = (kind: string, take: string | null, { points }: Plot): ReactElement => {
    const point = points.find(([at]) => at === frame);
    return (
      <span className={kind}>
        <bdi>{take}</bdi> <em className="figures">{point && figure(point[1])}</em>
      </span>
    );
  };
  return (
    <p className="plot-key">
      <b>{plot.label}</b>
      {key('own', tests.take, plot)}
      {parent && key('parent', tests.parent, parent)}
      {bar && <span className="limit">The bar: {bar}</span>}
    </p>
  );
}

/** The bar, and the extremes where they have room. */
function axisOf({ bar }: Plot, { least, most, y }: Chart): number[] {
  return [...limitsOf(bar), most, least].filter((value, index, all) =>
    all.slice(0, index).every((other) => Math.abs(y(other) - y(value)) >= LABEL_HEIGHT),
  );
}
