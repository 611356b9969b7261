import { Crosshair } from 'lucide-react';
import { type DOMAttributes, type ReactElement, useRef, useState } from 'react';
import { type Point, plus, type Stroke } from '../../../common/geometry.ts';
import type { BlindRole } from '../../../common/review/index.ts';
import {
  holdFrame,
  MarkShape,
  type OnStroke,
  onPicture,
  type PlayerControls,
  useFrameOnScreen,
  usePen,
} from '../../player/index.ts';
import { isOn, type MarkPen } from './useMarkPen.ts';

export const KEYS_HINT_ID = 'mark-keys';

const STEP = 0.02;
const MOVES: Record<string, Point> = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
};

interface KeyPen {
  cross: Point;
  wet: Stroke | null;
  listeners: DOMAttributes<HTMLElement>;
}

/** One picture's marks, and the surface to make more on. */
export function MarkLayer({ marker, picture }: { marker: MarkPen; picture: BlindRole }): ReactElement {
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
        return (isHere || isGhost) && <MarkShape key={index} figure={mark} number={index + 1} look={look} />;
      })}
      {wet && tool && (
        <MarkShape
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

/** Marking by keyboard: the arrows move a cross, and drag from it while Shift is held. Enter taps. */
function useKeyPen(controls: PlayerControls, onStroke: OnStroke): KeyPen {
  const [cross, setCross] = useState<Point>([0.5, 0.5]);
  const [wet, setWet] = useState<Stroke | null>(null);
  const listeners: KeyPen['listeners'] = {
    onKeyDown: (event) => {
      const move = MOVES[event.key];
      const step = { ',': -1 as const, '.': 1 as const }[event.key];
      if (!(move || step || event.key === 'Enter') || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (step) return controls.playback.step(step);
      holdFrame(controls);
      if (!move) return onStroke([cross], { byTouch: false });
      const next = onPicture(plus(cross, [controls.view.state.mirrored ? -move[0] : move[0], move[1]]));
      setCross(next);
      setWet(event.shiftKey ? [...(wet ?? [cross]), next] : null);
    },
    onKeyUp: ({ key }) => {
      if (key !== 'Shift' || !wet) return;
      setWet(null);
      onStroke(wet, { byTouch: false });
    },
    onBlur: () => setWet(null),
  };
  return { cross, wet, listeners };
}
