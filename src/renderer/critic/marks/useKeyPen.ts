// Marking by keyboard: the arrows move a cross, and drag from it while Shift is held. Enter taps.
import { type DOMAttributes, useState } from 'react';
import { type Point, plus, type Stroke } from '../../../common/geometry.ts';
import { holdFrame, type OnStroke, onPicture } from '../../player/ink/usePen.ts';
import type { PlayerControls } from '../../player/Player.tsx';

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

export function useKeyPen(controls: PlayerControls, onStroke: OnStroke): KeyPen {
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
