// Lines and pins as they are drawn over a picture, and the pens to choose from.

import { PenLine } from 'lucide-react';
import { type ReactElement, useId } from 'react';
import type { PenColour, Sketch } from '../../../common/formats/note.ts';
import { type MarkFigure, PEN_COLOURS, PIN_COLOUR } from '../../../common/review/index.ts';
import './ink.css';

interface MarkProps {
  figure: MarkFigure;
  /** Its place in the list beside the player. */
  number?: number;
  /** A ghost belongs to another frame. */
  look?: 'chosen' | 'ghost';
}

const percent = (share: number): string => `${share * 100}%`;

/** A critic's pin, arrow or sketch, in a player's layer. */
export function MarkShape({ figure: { at, to, sketch }, number, look }: MarkProps): ReactElement {
  const head = useId();
  const [x = 0, y = 0] = at ?? sketch?.[0]?.points[0] ?? [];
  const start = { left: percent(x), top: percent(y) };
  const shaft = to && { x1: start.left, y1: start.top, x2: percent(to[0]), y2: percent(to[1]) };
  return (
    <div className="ink-mark" data-look={look} style={{ color: PIN_COLOUR }} aria-hidden>
      {sketch && <InkLines sketch={sketch} />}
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

export function InkLines({ sketch }: { sketch: Sketch }): ReactElement {
  return (
    <svg className="ink-lines" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
      {sketch.map(({ colour, points }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: lines have no identity but their order.
        <path key={index} stroke={PEN_COLOURS[colour]} d={`M${points.join('L')}h0`} />
      ))}
    </svg>
  );
}

export function Pens({
  held,
  onPick,
}: {
  held: string | null;
  onPick: (pen: PenColour) => void;
}): ReactElement[] {
  return (Object.keys(PEN_COLOURS) as PenColour[]).map((pen) => (
    <button
      key={pen}
      type="button"
      className="button plain icon"
      aria-label={`Draw in ${pen}`}
      title={`Draw in ${pen}`}
      aria-pressed={pen === held}
      onClick={() => onPick(pen)}
    >
      <PenLine color={PEN_COLOURS[pen]} />
    </button>
  ));
}
