import { Crosshair } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import type { BlindRole } from '../../../common/review/watch.ts';
import { useFrameOnScreen } from '../../player/deck.ts';
import { Mark } from '../../player/ink/Mark.tsx';
import { type OnStroke, usePen } from '../../player/ink/usePen.ts';
import { isOn } from './edits.ts';
import { useKeyPen } from './useKeyPen.ts';
import type { Marker } from './useMarker.ts';

export const KEYS_HINT_ID = 'mark-keys';

/** One picture's marks, and the surface to make more on. */
export function MarkLayer({ marker, picture }: { marker: Marker; picture: BlindRole }): ReactElement {
  const { controls, marks, tool, chosen } = marker;
  const layer = useRef<HTMLDivElement>(null);
  const spot = { picture, frame: useFrameOnScreen(controls.playback) };
  const onStroke: OnStroke = (stroke, how) => marker.draw(spot, stroke, how);
  const keys = useKeyPen(controls, onStroke);
  const wet = usePen(layer, controls, onStroke) ?? keys.wet;
  return (
    <div
      ref={layer}
      className="ink-layer mark-layer"
      data-drawing
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys, as its role says.
      tabIndex={0}
      aria-label={`Mark ${marker.labels[picture]}`}
      aria-describedby={KEYS_HINT_ID}
      {...keys.listeners}
    >
      {marks.map((mark, index) => {
        const isHere = isOn(mark, spot);
        // The sketch in hand shows through other frames, so that the critic can see how far it should reach.
        const isGhost = index === chosen && mark.picture === picture && mark.action === 'sketch';
        const look = !isHere ? 'ghost' : index === chosen ? 'chosen' : undefined;
        // biome-ignore lint/suspicious/noArrayIndexKey: a mark is known by its number.
        return (isHere || isGhost) && <Mark key={index} figure={mark} number={index + 1} look={look} />;
      })}
      {wet && tool && (
        <Mark
          figure={
            tool === 'pin'
              ? { at: wet[0], to: wet.length > 1 ? wet.at(-1) : undefined }
              : { sketch: [{ colour: tool, points: wet }] }
          }
        />
      )}
      <Crosshair
        className="mark-cross"
        style={{ left: `${keys.cross[0] * 100}%`, top: `${keys.cross[1] * 100}%` }}
      />
    </div>
  );
}
