import type { ReactElement } from 'react';
import type { Exposure } from '../../../common/strip.ts';
import { type Deck, numberOn, numberShown, useField } from '../deck.ts';

/** Says whether the paused frame is a key, a hold or missing, and its number where that is not the timeline's. */
export function DrawingNote({ deck, role }: { deck: Deck; role: string }): ReactElement | null {
  const { playback } = deck;
  const frame = useField(playback, 'frame');
  useField(playback, 'heldKeys');
  const isPlaying = useField(playback, 'direction') !== 0;
  const exposure = deck.exposures[role];
  // While playing it would only flicker.
  if (isPlaying || !exposure) return null;
  const number = numberShown(deck, role, frame);
  return (
    <>
      {number !== numberOn(deck, frame) && (
        <span className="player-note own figures">its frame {number}</span>
      )}
      <Kind exposure={exposure} frame={playback.frameFor(role, frame)} />
    </>
  );
}

function Kind({ exposure, frame }: { exposure: Exposure; frame: number }): ReactElement | null {
  if (exposure.missing.includes(frame)) return <span className="player-note missing">Missing frame</span>;
  if (exposure.keys.includes(frame)) return <span className="player-note key">Key</span>;
  const held = exposure.changes.length > 0 && !exposure.changes.includes(frame);
  return held ? <span className="player-note">Hold</span> : null;
}
