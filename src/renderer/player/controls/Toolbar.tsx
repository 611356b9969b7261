import { ChevronLeft, ChevronRight, Keyboard, Pause, Play, SunMedium, Volume2, VolumeX } from 'lucide-react';
import { type ReactElement, type ReactNode, useState, useSyncExternalStore } from 'react';
import { togglePlay } from '../commands.ts';
import { type Deck, isCut, useField } from '../deck.ts';
import { SPEEDS } from '../engine/Playback.ts';
import { AdjustTools } from './AdjustTools.tsx';
import { Tool } from './Tool.tsx';
import { ModeOptions, ModeTools, OnionTool, ZoomTools } from './ViewTools.tsx';

interface ToolbarProps {
  deck: Deck;
  actions: ReactNode;
  onHelp: () => void;
}

const SPEED_NAMES = [
  { text: '¼×', label: 'Quarter speed' },
  { text: '½×', label: 'Half speed' },
  { text: '1×', label: 'Normal speed' },
  { text: '2×', label: 'Double speed' },
];

export function Toolbar({ deck, actions, onHelp }: ToolbarProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const { view } = deck;
  // A picture that is not as it was made must never pass for one that is.
  const isAdjusted = useSyncExternalStore(
    view.subscribe,
    () => view.state.stops !== 0 || view.state.channel !== 'all',
  );
  const toggle = (): void => {
    setOpen(!(isOpen || isAdjusted));
    view.set({ stops: 0, channel: 'all' });
  };
  return (
    <>
      <div className="player-bar">
        <ModeTools deck={deck} />
        <ModeOptions deck={deck} />
        <span className="player-spacer" />
        {!isCut(deck.src) && <OnionTool deck={deck} />}
        <ZoomTools deck={deck} />
        <div className="player-group">
          <Tool
            label="Exposure, channels and backdrop"
            icon={SunMedium}
            pressed={isOpen || isAdjusted}
            onClick={toggle}
          />
          {actions}
          <Tool label="Commands and keys" icon={Keyboard} shortcut="?" onClick={onHelp} />
        </div>
      </div>
      {(isOpen || isAdjusted) && <AdjustTools view={view} onUse={() => setOpen(true)} />}
    </>
  );
}

export function PlayTools({ deck }: { deck: Deck }): ReactElement {
  const { playback } = deck;
  const playing = useField(playback, 'direction') !== 0;
  return (
    <>
      <Tool label="Previous frame" icon={ChevronLeft} shortcut="←" onClick={() => playback.step(-1)} />
      <span className="player-play">
        <Tool
          label={playing ? 'Pause' : 'Play'}
          icon={playing ? Pause : Play}
          shortcut="Space"
          onClick={() => togglePlay(deck)}
        />
      </span>
      <Tool label="Next frame" icon={ChevronRight} shortcut="→" onClick={() => playback.step(1)} />
    </>
  );
}

export function SpeedTools({ deck: { playback } }: { deck: Deck }): ReactElement {
  const current = useField(playback, 'speed');
  return (
    <fieldset className="player-group player-speeds" aria-label="Speed">
      {SPEEDS.map((speed, index) => (
        <button
          key={speed}
          type="button"
          className="button plain icon player-tool"
          aria-pressed={speed === current}
          title={SPEED_NAMES[index]?.label}
          onClick={() => playback.change({ speed })}
        >
          {SPEED_NAMES[index]?.text}
        </button>
      ))}
    </fieldset>
  );
}

export function SoundTool({ deck: { playback, strip, variant } }: { deck: Deck }): ReactElement | null {
  const muted = useField(playback, 'muted');
  if (!strip.hasSound) return null;
  return (
    <Tool
      label={muted ? 'Turn sound on' : 'Turn sound off'}
      icon={muted ? VolumeX : Volume2}
      worded={muted && variant === 'critic'}
      onClick={() => playback.change({ muted: !muted })}
    />
  );
}
