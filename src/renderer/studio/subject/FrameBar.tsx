import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { CSSProperties, ReactElement } from 'react';
import { IconButton } from '../../ui/index.ts';
import type { SubjectView } from './queries.ts';

interface FrameBarProps {
  view: SubjectView;
  frame: number;
  numberOf: (frame: number) => number;
  onFrame: (frame: number) => void;
}

/** The trimmed footage or the take, from end to end, with the frames that were clicked and those in trouble. */
export function FrameBar({
  view: { span, followed },
  frame,
  numberOf,
  onFrame,
}: FrameBarProps): ReactElement {
  const percent = (frames: number): string => `${(100 * frames) / (span.end - span.start)}%`;
  const over = (start: number, end: number): CSSProperties => ({
    left: percent(start - span.start),
    width: percent(end - start),
  });
  return (
    <div className="subject-frames">
      <IconButton label="Previous frame" onClick={() => onFrame(Math.max(span.start, frame - 1))}>
        <ChevronLeft />
      </IconButton>
      <IconButton label="Next frame" onClick={() => onFrame(Math.min(span.end - 1, frame + 1))}>
        <ChevronRight />
      </IconButton>
      <div className="subject-track">
        {followed && <i data-kind="followed" style={over(followed.span.start, followed.span.end)} />}
        {followed?.troubles.map(({ kind, start, end }) => (
          <i key={start} data-kind={kind === 'doubt' ? 'doubt' : 'missing'} style={over(start, end)} />
        ))}
        {[...new Set(followed?.prompts.map((prompt) => prompt.frame))].map((clicked) => (
          <i key={clicked} data-kind="clicked" style={over(clicked, clicked + 1)} />
        ))}
        <i data-kind="playhead" style={over(frame, frame + 1)} />
        <input
          type="range"
          aria-label="Frame"
          min={span.start}
          max={span.end - 1}
          value={frame}
          aria-valuetext={String(numberOf(frame))}
          onChange={({ target }) => onFrame(target.valueAsNumber)}
        />
      </div>
      <span className="figures">Frame {numberOf(frame)}</span>
    </div>
  );
}
