import { MapPin, MoveHorizontal, MoveUpRight, PenLine, Trash2, Undo2 } from 'lucide-react';
import { type MouseEvent, type ReactElement, useRef } from 'react';
import { flushSync } from 'react-dom';
import { framesPerSecond } from '../../../common/rate.ts';
import { type BlindRole, describeFrames, type Gesture, MAX_MARK_NOTE } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import {
  holdFrame,
  ModeOptions,
  Pens,
  type PlayerProps,
  type Range,
  Tool,
  useFrameOnScreen,
  viewNormally,
} from '../../player/index.ts';
import { Notice } from '../../ui/index.ts';
import { KEYS_HINT_ID, MarkLayer } from './MarkLayer.tsx';
import { type MarkPen, reaching } from './useMarkPen.ts';
import './marks.css';

const ICONS = { tap: <MapPin />, drag: <MoveUpRight />, sketch: <PenLine /> };

/** One button under the player, which opens into the tools. */
export function MarkTray({ marker, disabled }: { marker: MarkPen; disabled: boolean }): ReactElement {
  const { controls, strip, labels, marks, tool, setTool, chosen, refusal } = marker;
  const { view } = controls;
  const tray = useRef<HTMLFieldSetElement>(null);
  const inHand = marks[chosen ?? -1];

  const open = ({ detail }: MouseEvent): void => {
    holdFrame(controls);
    // Stacked pictures fill a phone's screen, and would leave no place to scroll by.
    const mode = view.state.mode === 'single' || view.state.natural === 'stacked' ? 'single' : undefined;
    flushSync(() => {
      view.set({ mode });
      setTool('pin');
    });
    scrollTo({ top: 0 });
    const byKeyboard = detail === 0;
    if (byKeyboard) document.querySelector<HTMLElement>('.mark-layer')?.focus();
  };
  const shut = (): void => {
    flushSync(() => {
      viewNormally(controls);
      setTool(null);
    });
    tray.current?.scrollIntoView({ block: 'center' });
  };

  return (
    <fieldset
      ref={tray}
      className="mark-tray"
      aria-label="Pins and sketches"
      disabled={disabled}
      data-open={tool !== null}
    >
      <div className="mark-row">
        {tool && (
          <>
            {strip.panels.length > 1 && <ModeOptions deck={{ view, strip, labels }} />}
            <div className="player-group">
              <Tool
                label="Pin"
                icon={MapPin}
                worded
                pressed={tool === 'pin'}
                onClick={() => setTool('pin')}
              />
              <Pens held={tool} onPick={setTool} />
            </div>
          </>
        )}
        <button
          type="button"
          className="button mark-switch"
          aria-expanded={tool !== null}
          onClick={tool ? shut : open}
        >
          {tool ? (
            'Done'
          ) : (
            <>
              <MapPin /> Point or draw on a frame{' '}
              <span className="quiet">({marks.length > 0 ? counted(marks.length, 'mark') : 'optional'})</span>
            </>
          )}
        </button>
      </div>
      {tool && (
        <>
          {refusal && <Notice tone="caution">{refusal}</Notice>}
          {inHand && <MarkEditor marker={marker} mark={inHand} />}
          <p className="quiet mark-hint">
            {tool === 'pin'
              ? 'Tap what you mean, or drag from where it is to where it belongs.'
              : 'Draw on the picture.'}
          </p>
          <p id={KEYS_HINT_ID} className="quiet mark-keys">
            The arrows move the cross, and drag with <kbd>Shift</kbd>. <kbd>Enter</kbd> taps. <kbd>,</kbd> and{' '}
            <kbd>.</kbd> step a frame.
          </p>
          <MarkList marker={marker} />
        </>
      )}
    </fieldset>
  );
}

function MarkList({ marker }: { marker: MarkPen }): ReactElement {
  const { marks, chosen, revisit } = marker;
  return (
    <div className="mark-row">
      {marks.map((mark, index) => (
        <button
          // biome-ignore lint/suspicious/noArrayIndexKey: a mark is known by its number.
          key={index}
          type="button"
          className="button figures"
          aria-pressed={index === chosen}
          onClick={() => revisit(index)}
        >
          <b>{index + 1}</b> {ICONS[mark.action]} {whereIs(mark, marker)}
        </button>
      ))}
    </div>
  );
}

/** The pictures are bare while the tray is shut, so that marks never get in the way of watching. */
export function inPlayer(
  marker: MarkPen,
): Pick<PlayerProps<BlindRole>, 'strip' | 'numbers' | 'labels' | 'controls' | 'layer' | 'ticks'> {
  const { takes } = marker.numbers;
  return {
    strip: marker.strip,
    numbers: takes.length > 0 && takes.every((number) => number !== null) ? takes : undefined,
    labels: marker.labels,
    controls: marker.controls,
    ticks: marker.marks.map(rangeOf),
    layer: (picture) => marker.tool && <MarkLayer marker={marker} picture={picture} />,
  };
}

function rangeOf({ frame, last_frame = frame }: Gesture): Range {
  return { first: frame, last: last_frame };
}

function whereIs(mark: Gesture, marker: MarkPen): string {
  return `${marker.labels[mark.picture]}, ${nameFrames(marker, mark, rangeOf(mark))}`;
}

/** By the numbers that the animator will read. Frames that have none are given by their place in the strip. */
function nameFrames({ numbers, strip }: MarkPen, { picture }: Gesture, { first, last }: Range): string {
  const own = numbers[picture === 'source' ? 'source' : 'takes'];
  const [from = null, to = null] = [own[first], own[last]];
  if (from !== null && to !== null)
    return describeFrames({ spans: [{ first: from, last: to }], first_number: 0 }).toLowerCase();
  const ends = [...new Set([first, last])];
  if (strip.viewing === 'stills') return `drawing ${ends.map((frame) => frame + 1).join('–')}`;
  return `${ends.map((frame) => (frame / framesPerSecond(strip.fps)).toFixed(2)).join('–')} s`;
}

/** The note on the mark in hand and, for a sketch, the frames that it covers. */
function MarkEditor({ marker, mark }: { marker: MarkPen; mark: Gesture }): ReactElement {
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

function Reach({ marker, mark }: { marker: MarkPen; mark: Gesture }): ReactElement {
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
