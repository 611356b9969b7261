import { type PointerEvent, type ReactElement, useMemo, useRef } from 'react';
import type { Plot } from '../../../common/formats/measurements.ts';
import { describeBar, figure, type ShownResult, type TestsView } from '../../../common/tests.ts';
import { rulerFrames } from '../../player/timeline/ruler.ts';
import { useSize } from '../../ui/useSize.ts';
import { Curves } from './Curves.tsx';
import { type Chart, chartOf, limitsOf } from './chart.ts';
import type { Playhead } from './usePlayhead.ts';

/** The least distance between two of the axis's figures, in pixels. */
const LABEL_HEIGHT = 13;

interface TimePlotProps {
  plot: Plot;
  result: ShownResult;
  tests: TestsView;
  playhead: Playhead;
}

/** A second timeline, which shows the test's figure on each frame. Its keys are the player's own. */
export function TimePlot({ plot, result, tests, playhead }: TimePlotProps): ReactElement {
  const { frames, first_number } = tests;
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const parent = result.parent?.plot;
  const chart = useMemo(() => chartOf(plot, parent, frames, size), [plot, parent, frames, size]);
  const [here, parentHere] = [plot, parent].map((each) => each && figureAt(each, playhead.frame));
  const bar = describeBar(plot.bar);
  const worst = result.worst_frame;

  function scrub({ currentTarget, pointerId, clientX }: PointerEvent<HTMLElement>): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    playhead.seek(Math.min(frames - 1, Math.floor(((clientX - left) / width) * frames)));
  }

  function grab(event: PointerEvent<HTMLElement>): void {
    if (event.button === 0) event.currentTarget.setPointerCapture(event.pointerId);
    scrub(event);
  }

  return (
    <figure className="time-plot figures">
      <figcaption>
        <b>{plot.label}</b>
        <span className="key own">
          <bdi>{tests.take}</bdi> <em>{here}</em>
        </span>
        {parent && (
          <span className="key parent">
            <bdi>{tests.parent}</bdi> <em>{parentHere}</em>
          </span>
        )}
        {bar && <span className="key limit">The bar: {bar}</span>}
      </figcaption>
      <div className="plot-axis" aria-hidden>
        {axisOf(plot, chart).map((value) => (
          <span key={value} style={{ top: chart.y(value) }}>
            {figure(value)}
          </span>
        ))}
      </div>
      <div
        ref={box}
        className="plot-box"
        role="slider"
        tabIndex={0}
        aria-label={plot.label}
        aria-valuemin={first_number}
        aria-valuemax={first_number + frames - 1}
        aria-valuenow={first_number + playhead.frame}
        aria-valuetext={`Frame ${first_number + playhead.frame}: ${here ?? 'not measured'}`}
        onPointerDown={grab}
        onPointerMove={scrub}
      >
        {size.width > 0 && <Curves plot={plot} parent={parent} frames={frames} {...size} />}
        {worst !== null && (
          <div className="plot-worst" style={{ left: chart.x(worst) }} data-is-late={worst > frames * 0.8}>
            <span>Worst</span>
          </div>
        )}
        <div
          className="plot-playhead"
          style={{ left: chart.x(playhead.frame - 0.5), width: size.width / frames }}
        />
      </div>
      <div className="player-ruler" aria-hidden>
        {rulerFrames(frames, first_number, size.width).map((frame) => (
          <span key={frame} style={{ left: chart.x(frame - 0.5) }}>
            {first_number + frame}
          </span>
        ))}
      </div>
    </figure>
  );
}

function figureAt({ points }: Plot, frame: number): string | undefined {
  const point = points.find(([at]) => at === frame);
  return point && figure(point[1]);
}

/** The bar, and the extremes where they have room. */
function axisOf({ bar }: Plot, { least, most, y }: Chart): number[] {
  return [...limitsOf(bar), most, least].filter((value, index, all) =>
    all.slice(0, index).every((other) => Math.abs(y(other) - y(value)) >= LABEL_HEIGHT),
  );
}
