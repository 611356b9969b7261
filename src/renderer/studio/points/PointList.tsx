import { Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import { Tool } from '../../player/controls/Tool.tsx';
import { type Desk, useOwnFrame } from '../lot/desk.ts';
import { numberOf } from './frame-number.ts';
import { Glyph } from './Glyph.tsx';
import type { Marker } from './marker.ts';
import { showPrompt } from './show-prompt.ts';
import './points.css';

export function PointList({
  desk,
  marker,
  onEdit,
}: {
  desk: Desk;
  marker: Marker;
  onEdit: () => void;
}): ReactElement {
  const { board, hand } = marker.bench;
  const frame = useOwnFrame(desk, 'after', 'playhead');
  return (
    <section aria-label="Points on this frame">
      <header>
        <h2 className="eyebrow figures">Frame {numberOf(desk, frame)}</h2>
        <Tool label="Change the points" icon={Pencil} onClick={onEdit} />
      </header>
      <ul className="plain-list point-list">
        {board.pointsOn(frame).map(({ name, standing }) => (
          <li key={name}>
            <button
              type="button"
              className="button plain"
              aria-pressed={name === hand?.point}
              onClick={({ currentTarget }) => {
                // Enter now belongs to the point.
                currentTarget.blur();
                marker.ask(name === hand?.point && hand.isAsked ? undefined : name);
                showPrompt();
              }}
            >
              <Glyph standing={standing} />
              <bdi>{name}</bdi> <span className="quiet">{standing}</span>
            </button>
          </li>
        ))}
      </ul>
      <p className="quiet">Click the same spot on every key.</p>
      <p className="quiet point-keys">
        With a point in hand, the arrows nudge it, <kbd>Enter</kbd> keeps it and <kbd>Esc</kbd> lets go.{' '}
        <kbd>?</kbd> lists the rest.
      </p>
    </section>
  );
}
