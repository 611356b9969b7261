import { type ReactElement, useMemo, useRef } from 'react';
import type { Plot } from '../../../common/formats/measurements.ts';
import { describeBar, figure, type TestsView } from '../../../common/measure/tests.ts';
import { useSize } from '../../ui/useSize.ts';
import type { Desk } from '../lot/desk.ts';
import { Curves } from './Curves.tsx';
import { type Chart, chartOf, limitsOf, onTimeline } from './chart.ts';
import { usePlayhead } from './playhead.ts';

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
