import type { ReactElement } from 'react';
import type { Exposure } from '../../../common/strip.ts';

const HEIGHT = 16;

interface LaneProps {
  exposure: Exposure;
  frames: number;
  width: number;
}

/** A block for each drawing, as long as it is held; a diamond on each key; a cross on each missing frame. */
export function Lane({ exposure: { changes, keys, missing }, frames, width }: LaneProps): ReactElement {
  const cell = width / frames;
  const gap = Math.min(1.5, cell / 4);
  const blocks = changes.map((start, index) => {
    const length = ((changes[index + 1] ?? frames) - start) * cell - gap;
    return `M${start * cell} 2h${length}v${HEIGHT - 4}h${-length}z`;
  });
  const marks = (at: number[], shape: string): string =>
    at.map((frame) => `M${(frame + 0.5) * cell} ${HEIGHT / 2}${shape}`).join('');
  return (
    <svg className="player-lane" height={HEIGHT} aria-hidden="true">
      <path className="drawings" d={blocks.join('')} />
      <path className="keys" d={marks(keys, 'm0-6l6 6-6 6-6-6z')} />
      <path className="missing" d={marks(missing, 'm-3.5-3.5l7 7m0-7l-7 7')} />
    </svg>
  );
}
