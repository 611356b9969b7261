import type { ReactElement } from 'react';
import './Timeline.css';

/** A sound from end to end. Its peaks are from 0 to 100. */
export function Waveform({ peaks }: { peaks: number[] }): ReactElement {
  // Silence is a thin line, so that the lane never looks empty.
  const edge = (side: 1 | -1): string[] => peaks.map((peak, at) => `${at + 0.5} ${side * Math.max(peak, 2)}`);
  return (
    <svg
      className="player-waveform"
      viewBox={`0 -104 ${peaks.length} 208`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={`M${[...edge(-1), ...edge(1).reverse()].join('L')}z`} />
    </svg>
  );
}
