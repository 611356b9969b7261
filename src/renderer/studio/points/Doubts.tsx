import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { Tool } from '../../player/controls/Tool.tsx';
import { type Desk, useOwnFrame } from '../lot/desk.ts';
import { numberOf } from './frame-number.ts';
import type { Marker } from './marker.ts';
import { showPrompt } from './show-prompt.ts';
import './points.css';

const DOUBTS_LISTED = 60;

export function Doubts({ desk, marker }: { desk: Desk; marker: Marker }): ReactElement | null {
  const { board, keys } = marker.bench;
  const here = board.startOf(useOwnFrame(desk, 'after', 'playhead'));
  if (board.doubts.size === 0) return null;
  const all = [...board.doubts];
  const first = Math.max(0, all.findLastIndex(([frame]) => frame <= here) - DOUBTS_LISTED / 2);
  return (
    <section aria-label="Doubtful frames">
      <header>
        <h2 className="eyebrow figures">Doubtful: {all.length}</h2>
        <Tool
          label="Previous doubtful frame"
          icon={ChevronLeft}
          shortcut="Q"
          onClick={() => marker.stepDoubts(-1)}
        />
        <Tool
          label="Next doubtful frame"
          icon={ChevronRight}
          shortcut="E"
          onClick={() => marker.stepDoubts(1)}
        />
      </header>
      {keys.some(board.firstUnmarked) && (
        <p className="quiet">Mark the other keys first: that settles most.</p>
      )}
      <ul className="point-doubts">
        {all.slice(first, first + DOUBTS_LISTED).map(([frame, names]) => (
          <li key={frame}>
            <button
              type="button"
              className="button figures"
              aria-label={`Frame ${numberOf(desk, frame)}: ${names.join(', ')}`}
              title={names.join(', ')}
              aria-pressed={frame === here}
              onClick={() => {
                marker.ask(undefined, frame);
                showPrompt();
              }}
            >
              {numberOf(desk, frame)}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
