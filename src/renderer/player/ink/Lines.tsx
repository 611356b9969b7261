import type { ReactElement } from 'react';
import type { Sketch } from '../../../common/formats/note.ts';
import { PEN_COLOURS } from '../../../common/review/critic-marks.ts';
import './ink.css';

export function Lines({ sketch }: { sketch: Sketch }): ReactElement {
  return (
    <svg className="ink-lines" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
      {sketch.map(({ colour, points }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: lines have no identity but their order.
        <path key={index} stroke={PEN_COLOURS[colour]} d={`M${points.join('L')}h0`} />
      ))}
    </svg>
  );
}
