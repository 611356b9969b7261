import { MoveHorizontal, Trash2, Undo2 } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { framesPerSecond } from '../../../common/rate.ts';
import { describeFrames, type Gesture } from '../../../common/review/critic-marks.ts';
import { MAX_MARK_NOTE } from '../../../common/review/mark-limits.ts';
import { Tool } from '../../player/controls/Tool.tsx';
import { useFrameOnScreen } from '../../player/deck.ts';
import type { Range } from '../../player/engine/course.ts';
import { reaching } from './edits.ts';
import type { Marker } from './useMarker.ts';

export function rangeOf({ frame, last_frame = frame }: Gesture): Range {
  return { first: frame, last: last_frame };
}

export function whereIs(mark: Gesture, marker: Marker): string {
  return `${marker.labels[mark.picture]}, ${nameFrames(marker, mark, rangeOf(mark))}`;
}

/** By the numbers that the animator will read. Frames that have none are given by their place in the strip. */
function nameFrames({ numbers, strip }: Marker, { picture }: Gesture, { first, last }: Range): string {
  const own = numbers[picture === 'source' ? 'source' : 'takes'];
  const [from = null, to = null] = [own[first], own[last]];
  if (from !== null && to !== null)
    return describeFrames({ spans: [{ first: from, last: to }], first_number: 0 }).toLowerCase();
  const ends = [...new Set([first, last])];
  if (strip.viewing === 'stills') return `drawing ${ends.map((frame) => frame + 1).join('–')}`;
  return `${ends.map((frame) => (frame / framesPerSecond(strip.fps)).toFixed(2)).join('–')} s`;
}

/** The note on the mark in hand and, for a sketch, the frames that it covers. */
export function MarkEditor({ marker, mark }: { marker: Marker; mark: Gesture }): ReactElement {
  const { change, noteField } = marker;
  const cameFrom = useRef<HTMLElement>(null);
  const { sketch } = mark;
  return (
    <div className="mark-editor">
      <div className="mark-row">
        <input
          ref={noteField}
          dir="auto"
          aria-label={`Note on ${whereIs(mark, marker)}`}
          placeholder="What about it?"
          enterKeyHint="done"
          maxLength={MAX_MARK_NOTE}
          value={mark.note ?? ''}
          onChange={({ target }) => change({ note: target.value || undefined })}
          onFocus={({ relatedTarget }) => {
            cameFrom.current = relatedTarget as HTMLElement | null;
          }}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
            // It would send the verdict.
            event.preventDefault();
            event.currentTarget.blur();
            cameFrom.current?.focus({ preventScroll: true });
          }}
        />
        {sketch && (
          <Tool
            label="Undo the last line"
            icon={Undo2}
            onClick={() => change(sketch.length > 1 ? { sketch: sketch.slice(0, -1) } : null)}
          />
        )}
        <Tool label="Remove this mark" icon={Trash2} onClick={() => change(null)} />
      </div>
      {sketch && <Reach marker={marker} mark={mark} />}
    </div>
  );
}

function Reach({ marker, mark }: { marker: Marker; mark: Gesture }): ReactElement {
  const frame = useFrameOnScreen(marker.controls.playback);
  const { first, last } = rangeOf(mark);
  const isAtAnEnd = frame === first || frame === last;
  return (
    <button
      type="button"
      className="button figures"
      aria-disabled={isAtAnEnd}
      onClick={() => isAtAnEnd || marker.change(reaching(mark, frame))}
    >
      <MoveHorizontal />
      {isAtAnEnd
        ? 'To cover a range, go to its other end'
        : `Show this sketch ${frame < first ? 'from' : 'until'} ${nameFrames(marker, mark, { first: frame, last: frame })}`}
    </button>
  );
}
