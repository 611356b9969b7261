import {
  ArrowLeftRight,
  ArrowLeftToLine,
  ArrowRightToLine,
  ChevronFirst,
  ChevronLast,
  Diamond,
  Repeat,
  SlidersHorizontal,
  StepBack,
  StepForward,
  Undo2,
  X,
} from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { formatRate } from '../../../common/rate.ts';
import { goToKey, markLoop, toggleKeysOnly, viewNormally } from '../commands.ts';
import { type Deck, keysByRole, numberOn, useField } from '../deck.ts';
import { Scrubber } from '../timeline/Scrubber.tsx';
import { Tool } from './Tool.tsx';
import { PlayTools, SoundTool, SpeedTools } from './Toolbar.tsx';
import { ModeOptions, ModeTools, ZoomTools } from './ViewTools.tsx';

export function Transport({ deck, children }: { deck: Deck; children: ReactNode }): ReactElement {
  const { playback } = deck;
  return (
    <div className="player-bar">
      <fieldset className="player-group" aria-label="Playback">
        <Tool
          label="First frame"
          icon={ChevronFirst}
          shortcut="Home"
          onClick={() => playback.seek(playback.range.first)}
        />
        <PlayTools deck={deck} />
        <Tool
          label="Last frame"
          icon={ChevronLast}
          shortcut="End"
          onClick={() => playback.seek(playback.range.last)}
        />
      </fieldset>
      <SpeedTools deck={deck} />
      <LoopTools deck={deck} />
      {keysByRole(deck).size > 0 && <KeyTools deck={deck} />}
      <span className="player-spacer" />
      <Pace deck={deck} />
      <div className="player-group">
        <SoundTool deck={deck} />
        {children}
      </div>
    </div>
  );
}

function LoopTools({ deck }: { deck: Deck }): ReactElement {
  const { playback } = deck;
  const repeat = useField(playback, 'repeat');
  const loop = useField(playback, 'loop');
  const toggle = (to: typeof repeat) => () => playback.change({ repeat: repeat === to ? 'once' : to });
  return (
    <fieldset className="player-group" aria-label="Looping">
      <Tool label="Loop" icon={Repeat} pressed={repeat === 'loop'} onClick={toggle('loop')} />
      <Tool
        label="Ping-pong"
        icon={ArrowLeftRight}
        pressed={repeat === 'ping-pong'}
        onClick={toggle('ping-pong')}
      />
      <Tool
        label="Start the loop here"
        icon={ArrowLeftToLine}
        shortcut="I"
        onClick={() => markLoop(deck, 'first')}
      />
      <Tool
        label="End the loop here"
        icon={ArrowRightToLine}
        shortcut="O"
        onClick={() => markLoop(deck, 'last')}
      />
      {loop && (
        <>
          <span className="player-readout figures">
            {numberOn(deck, loop.first)}–{numberOn(deck, loop.last)}
          </span>
          <Tool
            label="Clear the loop"
            icon={X}
            shortcut="U"
            onClick={() => playback.change({ loop: undefined })}
          />
        </>
      )}
    </fieldset>
  );
}

function KeyTools({ deck }: { deck: Deck }): ReactElement {
  const keysOnly = useField(deck.playback, 'heldKeys') !== undefined;
  return (
    <fieldset className="player-group" aria-label="Keys">
      <Tool label="Previous key" icon={StepBack} shortcut="," onClick={() => goToKey(deck, -1)} />
      <Tool
        label="Keys only"
        icon={Diamond}
        shortcut="H"
        worded
        pressed={keysOnly}
        onClick={() => toggleKeysOnly(deck)}
      />
      <Tool label="Next key" icon={StepForward} shortcut="." onClick={() => goToKey(deck, 1)} />
    </fieldset>
  );
}

function Pace({ deck: { playback, strip } }: { deck: Deck }): ReactElement {
  const dropped = useField(playback, 'dropped');
  if (useField(playback, 'isWaiting'))
    return <p className="player-readout player-pace">Preparing playback…</p>;
  return (
    <p className="player-readout player-pace figures">
      {formatRate(strip.fps)} fps ·{' '}
      <span
        className={dropped > 0 ? 'player-dropped' : undefined}
        title="Frames skipped since play was pressed"
      >
        {dropped} dropped
      </span>
    </p>
  );
}

/** Play, step and a scrubber. The other ways to look are folded away. */
export function CriticControls({ deck, actions }: { deck: Deck; actions: ReactNode }): ReactElement {
  const [unfolded, setUnfolded] = useState(false);
  return (
    <div className="player-dock">
      <div className="player-bar">
        <PlayTools deck={deck} />
        <Scrubber deck={deck} />
        <SoundTool deck={deck} />
        {actions}
        <button
          type="button"
          className="button plain player-tool player-more"
          aria-label="More views"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          <SlidersHorizontal />
          <span>More views</span>
        </button>
      </div>
      {unfolded && (
        <div className="player-bar player-folded">
          <ModeTools deck={deck} />
          <ModeOptions deck={deck} />
          <SpeedTools deck={deck} />
          <ZoomTools deck={deck} />
        </div>
      )}
      <WayBack deck={deck} />
    </div>
  );
}

/** A stray pinch or key must not leave a critic in a view that does not count as watching. */
function WayBack({ deck }: { deck: Deck }): ReactElement | null {
  const { playback, view } = deck;
  const mode = useField(view, 'mode');
  const { scale } = useField(view, 'zoom');
  const mirrored = useField(view, 'mirrored');
  const speed = useField(playback, 'speed');
  if (!mode && scale === 1 && !mirrored && speed === 1) return null;
  return (
    <div className="player-bar player-folded player-way-back">
      <Tool label="Back to normal viewing" icon={Undo2} worded onClick={() => viewNormally(deck)} />
    </div>
  );
}
