import {
  Blend,
  CaretsToAxisDashedVertical,
  Columns2,
  Diff,
  Layers2,
  type LucideIcon,
  Rows2,
  Scan,
  Square,
  SquareSplitHorizontal,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { cycleOnion, showPanel, toggleActualSize, toggleMode, zoomBy } from '../commands.ts';
import { type Deck, useField } from '../deck.ts';
import { ZOOM_STEP } from '../shortcuts.ts';
import { GHOST_COLOURS } from '../view/paint.ts';
import { choicesFor, type Mode, modesFor, panelsIn, scenesFor } from '../view/view.ts';
import { FIT } from '../view/zoom.ts';
import { Tool } from './Tool.tsx';

const MODES: Record<Mode, { label: string; icon: LucideIcon; shortcut?: string }> = {
  side: { label: 'Side by side', icon: Columns2 },
  stacked: { label: 'Stacked', icon: Rows2 },
  single: { label: 'One at a time', icon: Square, shortcut: '1 2 3' },
  wipe: { label: 'Wipe', icon: SquareSplitHorizontal, shortcut: 'W' },
  difference: { label: 'Difference', icon: Diff, shortcut: 'X' },
  overlay: { label: 'Over footage', icon: Layers2, shortcut: 'V' },
};

export function ModeTools({ deck }: { deck: Deck }): ReactElement | null {
  const mode = useField(deck.view, 'mode');
  const natural = useField(deck.view, 'natural');
  const modes = modesFor(deck.strip.panels);
  if (modes.length === 0) return null;
  return (
    <fieldset className="player-group player-modes" aria-label="View">
      {modes.map((each) => (
        <Tool
          key={each}
          {...MODES[each]}
          worded
          pressed={each === (mode ?? natural)}
          onClick={() => toggleMode(deck, each)}
        />
      ))}
    </fieldset>
  );
}

/** The choices that belong to the current view. */
export function ModeOptions({
  deck,
}: {
  deck: Pick<Deck, 'view' | 'strip' | 'labels'>;
}): ReactElement | null {
  const { view, strip, labels } = deck;
  const mode = useField(view, 'mode');
  const role = useField(view, 'role');
  const rival = useField(view, 'rival');
  const footage = useField(view, 'footage');
  const choices = choicesFor(mode, strip.panels);
  const [scene] = scenesFor({ mode, role, rival }, strip.panels);
  if (choices.length === 0) return null;
  return (
    <fieldset className="player-group player-choices" aria-label="Picture">
      {choices.map((panel) => (
        <button
          key={panel.role}
          type="button"
          className="button plain player-tool"
          aria-pressed={scene && panelsIn(scene).includes(panel)}
          onClick={() => showPanel(deck, strip.panels.indexOf(panel))}
        >
          <span className="player-choice">{labels[panel.role]}</span>
        </button>
      ))}
      {mode === 'overlay' && (
        <input
          type="range"
          aria-label="Strength of the footage"
          title="Strength of the footage"
          step={5}
          value={footage * 100}
          onChange={(event) => view.set({ footage: event.target.valueAsNumber / 100 })}
          onPointerUp={(event) => event.currentTarget.blur()}
        />
      )}
    </fieldset>
  );
}

export function OnionTool({ deck }: { deck: Deck }): ReactElement {
  const onion = useField(deck.view, 'onion');
  return (
    <div className="player-group">
      {onion && (
        <span className="player-readout">
          <i className="player-swatch" style={{ background: GHOST_COLOURS.before }} /> previous{' '}
          <i className="player-swatch" style={{ background: GHOST_COLOURS.after }} /> next{' '}
          {onion === 'keys' ? 'key' : 'drawing'}
        </span>
      )}
      <Tool
        label="Onion skin"
        icon={Blend}
        shortcut="N"
        pressed={Boolean(onion)}
        onClick={() => cycleOnion(deck)}
      />
    </div>
  );
}

export function ZoomTools({ deck }: { deck: Deck }): ReactElement {
  const { view } = deck;
  const { scale, isActualSize = false } = useField(view, 'zoom');
  const mirrored = useField(view, 'mirrored');
  return (
    <fieldset className="player-group" aria-label="Zoom and mirror">
      {scale > 1 && !isActualSize && <span className="player-readout figures">{scale.toFixed(1)}×</span>}
      <Tool label="Zoom out" icon={ZoomOut} shortcut="-" onClick={() => zoomBy(deck, 1 / ZOOM_STEP)} />
      <Tool label="Zoom in" icon={ZoomIn} shortcut="+" onClick={() => zoomBy(deck, ZOOM_STEP)} />
      <Tool label="Fit" icon={Scan} shortcut="F" onClick={() => view.set({ zoom: FIT })} />
      {deck.variant === 'studio' && (
        <button
          type="button"
          className="button plain icon player-tool figures"
          aria-pressed={isActualSize}
          title="One pixel of the picture to each of the screen's (A)"
          onClick={() => toggleActualSize(deck)}
        >
          1:1
        </button>
      )}
      <Tool
        label="Mirror"
        icon={CaretsToAxisDashedVertical}
        shortcut="M"
        pressed={mirrored}
        onClick={() => view.set({ mirrored: !mirrored })}
      />
    </fieldset>
  );
}
