import { ChevronLeft, ChevronRight, Pause, Play, Volume2, VolumeX } from 'lucide-react';
import type { ReactElement } from 'react';
import { togglePlay } from '../commands.ts';
import { type Deck, useField } from '../deck.ts';
import { SPEEDS } from '../engine/Playback.ts';
import { Tool } from './Tool.tsx';

const SPEED_NAMES = [
  { text: '¼×', label: 'Quarter speed' },
  { text: '½×', label: 'Half speed' },
  { text: '1×', label: 'Normal speed' },
  { text: '2×', label: 'Double speed' },
];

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
