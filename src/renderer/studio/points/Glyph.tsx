import type { ReactElement } from 'react';
import type { Standing } from './board.ts';

/** Each is about 12 pixels across, round its origin. */
const SHAPES: Record<Standing, string> = {
  marked: 'M0-6 6 0 0 6-6 0Z',
  tracked: 'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
  doubtful: 'M0-8 7.5 5h-15Z',
  hidden: 'M-4-4 4 4M4-4-4 4',
  unmarked: 'M-4 0h8',
};

/** A point's standing as a shape and a colour, edged so that it shows on ink and on paper. */
export function Shape({ standing }: { standing: Standing }): ReactElement {
  return (
    <g className={`point-shape ${standing}`}>
      <path className="point-edge" d={SHAPES[standing]} />
      <path d={SHAPES[standing]} />
    </g>
  );
}

export function Glyph({ standing }: { standing: Standing }): ReactElement {
  return (
    <svg className="point-glyph" viewBox="-10 -10 20 20" aria-hidden>
      <Shape standing={standing} />
    </svg>
  );
}
