import { useEffect, useEffectEvent } from 'react';
import { type Point, scaled } from '../../../common/geometry.ts';
import type { Shortcut } from '../../player/shortcuts.ts';
import type { Marker } from './marker.ts';

const NUDGES: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const SHIFTED_NUDGE = 10;

export function pointShortcuts(marker: Marker | null): Shortcut[] {
  if (!marker) return [];
  return [
    {
      does: 'Take up the next point, or let go',
      keys: { P: () => marker.pickNext(), Escape: () => marker.ask(undefined) },
    },
    {
      does: 'Hide the point, or remove its mark',
      keys: { B: () => marker.place(null), Delete: () => marker.unmark(), Backspace: () => marker.unmark() },
    },
    {
      does: 'Previous or next doubtful frame',
      keys: { Q: () => marker.stepDoubts(-1), E: () => marker.stepDoubts(1) },
    },
    { does: 'The points on this frame are right', keys: { Y: () => marker.confirm() } },
  ];
}

/** The keys that a point in hand takes from the player. */
export function useHandKeys(marker: Marker, isMirrored: boolean): void {
  const actionOf = ({
    key,
    shiftKey,
    ctrlKey,
    metaKey,
    altKey,
    target,
  }: KeyboardEvent): (() => void) | null => {
    if ((target as Element).closest('dialog, input, select, textarea')) return null;
    if (!marker.bench.hand || ctrlKey || metaKey || altKey) return null;
    if (key === 'Enter')
      return (target as Element).closest('button, a, summary') ? null : () => marker.accept();
    const way = NUDGES[key];
    if (!way) return null;
    return () => marker.nudge(scaled([isMirrored ? -way[0] : way[0], way[1]], shiftKey ? SHIFTED_NUDGE : 1));
  };
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener('keydown', onKey, { capture: true });
    return () => removeEventListener('keydown', onKey, { capture: true });
  }, []);
}
