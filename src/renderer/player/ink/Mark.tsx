import { type ReactElement, useId } from 'react';
import { type Figure, PIN_COLOUR } from '../../../common/review/critic-marks.ts';
import { Lines } from './Lines.tsx';

interface MarkProps {
  figure: Figure;
  /** Its place in the list beside the player. */
  number?: number;
  /** A ghost belongs to another frame. */
  look?: 'chosen' | 'ghost';
}

const percent = (share: number): string => `${share * 100}%`;

/** A critic's pin, arrow or sketch, in a player's layer. */
export function Mark({ figure: { at, to, sketch }, number, look }: MarkProps): ReactElement {
  const head = useId();
  const [x = 0, y = 0] = at ?? sketch?.[0]?.points[0] ?? [];
  const start = { left: percent(x), top: percent(y) };
  const shaft = to && { x1: start.left, y1: start.top, x2: percent(to[0]), y2: percent(to[1]) };
  return (
    <div className="ink-mark" data-look={look} style={{ color: PIN_COLOUR }} aria-hidden>
      {sketch && <Lines sketch={sketch} />}
      {at && (
        <svg className="ink-pin" aria-hidden>
          <marker id={head} orient="auto" markerUnits="userSpaceOnUse" overflow="visible">
            <path d="M-10-6L0 0L-10 6" />
          </marker>
          <circle cx={start.left} cy={start.top} r={10} />
          {shaft && <line {...shaft} markerEnd={`url(#${head})`} />}
        </svg>
      )}
      {number !== undefined && (
        <span
          className="ink-number figures"
          style={start}
          data-across={x > 0.9 ? 'left' : 'right'}
          data-down={y < 0.15}
        >
          {number}
        </span>
      )}
    </div>
  );
}
