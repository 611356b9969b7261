import {
  ArrowLeftRight,
  ArrowLeftToLine,
  ArrowRightToLine,
  ChevronFirst,
  ChevronLast,
  Diamond,
  Repeat,
  StepBack,
  StepForward,
  X,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { formatRate } from '../../../common/rate.ts';
import { goToKey, markLoop, toggleKeysOnly } from '../commands.ts';
import { type Deck, keysByRole, numberOn, useField } from '../deck.ts';
import { PlayTools, SoundTool, SpeedTools } from './PlayTools.tsx';
import { Tool } from './Tool.tsx';

export function Transport({ deck }: { deck: Deck }): ReactElement {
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
      <SoundTool deck={deck} />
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
