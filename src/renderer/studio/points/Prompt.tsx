import { Check, EyeOff, Undo2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useEffectEvent } from 'react';
import { type Point, scaled } from '../../../common/geometry.ts';
import { counted, listed } from '../../../common/words.ts';
import { type Shortcut, useField } from '../../player/index.ts';
import { IconButton } from '../../ui/index.ts';
import { type Desk, leaveFocus, useOwnFrame } from '../desk/index.ts';
import type { PointEditor } from './editor.ts';
import './points.css';

interface Advice {
  words: ReactNode;
  action?: [label: string, run: () => void];
}

const NUDGES: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const SHIFTED_NUDGE = 10;

/** The one thing to do next, just over the picture. */
export function Prompt({ desk, marker }: { desk: Desk; marker: PointEditor }): ReactElement | null {
  const { open, board, hand, undo } = marker.bench;
  const frame = useOwnFrame(desk, 'after', 'playhead');
  useHandKeys(marker, useField(desk.controls.view, 'mirrored'));
  if (open.points.rig.length === 0) return null;
  const { words, action } = adviceOn(marker, frame);
  const isOpen = board
    .pointsOn(frame)
    .some(({ standing }) => standing === 'tracked' || standing === 'doubtful');
  return (
    <section className="point-prompt" aria-label="Marking" onMouseDownCapture={leaveFocus}>
      <p className="figures clamped" role="status">
        {words}
      </p>
      <div className="actions">
        {action && (
          <button type="button" className="button primary" onClick={action[1]}>
            {action[0]}
          </button>
        )}
        {hand && (
          <button
            type="button"
            className="button"
            title="It cannot be seen on this drawing (B)"
            onClick={() => marker.place(null)}
          >
            <EyeOff />
            Hidden
          </button>
        )}
        {isOpen && (
          <button
            type="button"
            className="button"
            title="Keep every point where it is shown (Y)"
            onClick={() => marker.confirm()}
          >
            <Check />
            These are right
          </button>
        )}
        <IconButton label="Undo" title="Undo (Ctrl+Z)" disabled={!undo} onClick={undo ?? undefined}>
          <Undo2 />
        </IconButton>
      </div>
    </section>
  );
}

function adviceOn(marker: PointEditor, frame: number): Advice {
  const { open, board, hand, keys } = marker.bench;
  const here = board.startOf(frame);
  if (hand) {
    const name = <bdi>{hand.point}</bdi>;
    if (!hand.isAsked) return { words: <>Drag the {name}, or nudge it with the arrow keys.</> };
    const place = keys.includes(here) ? ` on key ${keys.indexOf(here) + 1} of ${keys.length}` : '';
    return {
      words: (
        <>
          Click the {name}
          {place}.
        </>
      ),
    };
  }
  const doubtful = board.doubts.get(here);
  const [unmarked, left] = [board.firstUnmarked(here), keys.filter(board.firstUnmarked)];
  const markHere = (): void => marker.ask(unmarked);
  if (left.includes(here)) return { words: 'This key is not fully marked.', action: ['Mark it', markHere] };
  if (doubtful) return { words: `Check the ${listed(doubtful)}. Drag any point that is off.` };
  if (left.length > 0)
    return {
      words: `${counted(left.length, 'key is', 'keys are')} still to mark.`,
      action: ['Next key', () => marker.nextKey()],
    };
  if (keys.length === 0)
    return unmarked
      ? { words: 'Mark this drawing if it is a clear pose.', action: ['Mark it', markHere] }
      : { words: 'Step on to the next clear pose, and mark that too.' };
  if (!open.isTracked) return { words: 'Every key is marked.' };
  if (board.doubts.size === 0)
    return { words: 'Nothing is doubtful. Play it through, and drag any point that strays.' };
  return {
    words: `${counted(board.doubts.size, 'drawing is', 'drawings are')} doubtful.`,
    action: ['Check the next', () => marker.stepDoubts(1)],
  };
}

/** On a narrow screen the panel is below the picture, which whatever is chosen there is about. */
export function showPrompt(): void {
  requestAnimationFrame(() => document.querySelector('.point-prompt')?.scrollIntoView({ block: 'nearest' }));
}

export function pointShortcuts(marker: PointEditor | null): Shortcut[] {
  if (!marker) return [];
  return [
    {
      does: ['Take up the next point', 'Let go of the point'],
      keys: { P: () => marker.pickNext(), Escape: () => marker.ask(undefined) },
    },
    {
      does: ['Hide the point', 'Remove its mark', 'Remove its mark'],
      keys: { B: () => marker.place(null), Delete: () => marker.unmark(), Backspace: () => marker.unmark() },
    },
    {
      does: ['Previous doubtful frame', 'Next doubtful frame'],
      keys: { Q: () => marker.stepDoubts(-1), E: () => marker.stepDoubts(1) },
    },
    { does: 'The points on this frame are right', keys: { Y: () => marker.confirm() } },
  ];
}

/** The keys that a point in hand takes from the player. */
function useHandKeys(marker: PointEditor, isMirrored: boolean): void {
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
