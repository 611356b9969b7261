import type { ReactElement } from 'react';
import type { Exposure } from '../../../common/strip.ts';
import { type Deck, useField } from '../deck.ts';

/** Says whether the paused frame is a key, a hold or missing, and its number where that is not the timeline's. */
export function DrawingNote({ deck, exposure }: { deck: Deck; exposure: Exposure }): ReactElement | null {
  const frame = useField(deck.playback, 'frame');
  // While playing it would only flicker.
  if (useField(deck.playback, 'direction') !== 0) return null;
  const number = exposure.firstNumber + (exposure.ownFrames[frame] ?? frame);
  return (
    <>
      {number !== deck.firstNumber + frame && (
        <span className="player-note own figures">its frame {number}</span>
      )}
      <Kind exposure={exposure} frame={frame} />
    </>
  );
}

function Kind({ exposure, frame }: { exposure: Exposure; frame: number }): ReactElement | null {
  if (exposure.missing.includes(frame)) return <span className="player-note missing">Missing frame</span>;
  if (exposure.keys.includes(frame)) return <span className="player-note key">Key</span>;
  const held = exposure.changes.length > 0 && !exposure.changes.includes(frame);
  return held ? <span className="player-note">Hold</span> : null;
}
