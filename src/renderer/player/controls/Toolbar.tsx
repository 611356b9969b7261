import { ChevronLeft, ChevronRight, ImageDown, Keyboard, Pause, Play, Volume2, VolumeX } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { togglePlay } from '../commands.ts';
import { type Deck, numberOn, numberShown, picturesOf, useField } from '../deck.ts';
import { SPEEDS } from '../engine/Playback.ts';
import { GAP } from '../view/arrange.ts';
import { type FramePictures, paint } from '../view/paint.ts';
import { type Framing, scenesFor, titleOf, type View } from '../view/view.ts';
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

const CAPTION_HEIGHT = 36;
const MARGIN = 10;

export function Toolbar({ deck, actions, onHelp }: ToolbarProps): ReactElement {
  return (
    <div className="player-bar">
      <ModeTools deck={deck} />
      <ModeOptions deck={deck} />
      <span className="player-spacer" />
      <OnionTool deck={deck} />
      <ZoomTools deck={deck} />
      <div className="player-group">
        {actions}
        <Tool label="Keyboard shortcuts" icon={Keyboard} shortcut="?" onClick={onHelp} />
      </div>
    </div>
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

export function SaveTool({ deck, baseName }: { deck: Deck; baseName: string }): ReactElement {
  const { playback, view, strip, labels } = deck;

  function save(): void {
    const { presented } = playback.state;
    if (!presented) return;
    const number = numberOn(deck, presented.frame);
    const scenes = scenesFor(view.state, strip.panels).map((scene) => ({
      ...scene,
      caption: `${titleOf(scene, labels)} · frame ${numberShown(deck, scene.panel.role, presented.frame)}`,
    }));
    saveFrame(`${baseName}.${number}.png`, scenes, view.state, picturesOf(deck));
  }

  return <Tool label="Save this frame" icon={ImageDown} onClick={save} />;
}

/** Downloads the scenes as one PNG: in a row, at the strip's own size, each over its caption. */
function saveFrame(
  fileName: string,
  scenes: (Framing & { caption: string })[],
  view: View,
  pictures: FramePictures,
): void {
  const sheet = document.createElement('canvas');
  sheet.width = scenes.reduce((width, { panel }) => width + panel.width + GAP, -GAP);
  sheet.height = Math.max(...scenes.map(({ panel }) => panel.height)) + CAPTION_HEIGHT;
  const context = sheet.getContext('2d');
  if (!context) return;
  const theme = getComputedStyle(document.documentElement);
  context.fillStyle = theme.getPropertyValue('--stage');
  context.fillRect(0, 0, sheet.width, sheet.height);
  Object.assign(context, {
    fillStyle: theme.color,
    font: `16px ${theme.fontFamily}`,
    textBaseline: 'middle',
  });

  let left = 0;
  for (const scene of scenes) {
    const screen = document.createElement('canvas');
    paint(screen, scene.panel, scene, view, pictures);
    context.drawImage(screen, left, 0);
    context.fillText(
      scene.caption,
      left + MARGIN,
      sheet.height - CAPTION_HEIGHT / 2,
      screen.width - 2 * MARGIN,
    );
    left += screen.width + GAP;
  }
  Object.assign(document.createElement('a'), { href: sheet.toDataURL(), download: fileName }).click();
}
