import { Check, EyeOff, Undo2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { counted, listed } from '../../../common/words.ts';
import { useField } from '../../player/deck.ts';
import { type Desk, useOwnFrame } from '../lot/desk.ts';
import { leaveFocus } from '../lot/leave-focus.ts';
import type { Marker } from './marker.ts';
import { useHandKeys } from './shortcuts.ts';
import './points.css';

interface Advice {
  words: ReactNode;
  action?: [label: string, run: () => void];
}

/** The one thing to do next, just over the picture. */
export function Prompt({ desk, marker }: { desk: Desk; marker: Marker }): ReactElement | null {
  const { open, board, hand, undo } = marker.bench;
  const frame = useOwnFrame(desk, 'after', 'playhead');
  useHandKeys(marker, useField(desk.controls.view, 'mirrored'));
  if (open.marking.rig.length === 0) return null;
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
        <button
          type="button"
          className="button plain icon"
          aria-label="Undo"
          title="Undo (Ctrl+Z)"
          disabled={!undo}
          onClick={undo ?? undefined}
        >
          <Undo2 />
        </button>
      </div>
    </section>
  );
}

function adviceOn(marker: Marker, frame: number): Advice {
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
