import { MapPin } from 'lucide-react';
import { type MouseEvent, type ReactElement, useRef } from 'react';
import { flushSync } from 'react-dom';
import { counted } from '../../../common/words.ts';
import { viewNormally } from '../../player/commands.ts';
import { Tool } from '../../player/controls/Tool.tsx';
import { ModeOptions } from '../../player/controls/ViewTools.tsx';
import { Pens } from '../../player/ink/Pens.tsx';
import { holdFrame } from '../../player/ink/usePen.ts';
import { Notice } from '../../ui/Notice.tsx';
import { MarkEditor } from './MarkEditor.tsx';
import { KEYS_HINT_ID } from './MarkLayer.tsx';
import { MarkList } from './MarkList.tsx';
import type { Marker } from './useMarker.ts';
import './marks.css';

/** One button under the player, which opens into the tools. */
export function MarkTray({ marker, disabled }: { marker: Marker; disabled: boolean }): ReactElement {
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
