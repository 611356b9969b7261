import { type PointerEvent, type ReactElement, type ReactNode, useRef } from 'react';
import { PIN_COLOUR } from '../../../common/review/index.ts';
import { type Deck, numberOn, useField } from '../deck.ts';
import type { PlaybackState } from '../engine/Playback.ts';
import './Timeline.css';

/** The shot from end to end, with the playhead on it. Its keys are the player's own. */
export function Scrubber({ deck, children }: { deck: Deck; children?: ReactNode }): ReactElement {
  const { playback, strip, numbers, ticks } = deck;
  const frame = useField(playback, 'frame');
  const loop = useField(playback, 'loop');
  const interrupted = useRef<PlaybackState['direction']>(0);
  const share = (frames: number): string => `${(frames / strip.frames) * 100}%`;

  function grab(event: PointerEvent<HTMLElement>): void {
    if (event.button !== 0) return;
    interrupted.current = playback.state.direction;
    event.currentTarget.setPointerCapture(event.pointerId);
    scrub(event);
  }

  function scrub({ currentTarget, pointerId, clientX }: PointerEvent<HTMLElement>): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    playback.seek(Math.floor(((clientX - left) / width) * strip.frames));
  }

  function release(): void {
    if (interrupted.current !== 0) playback.change({ direction: interrupted.current });
  }

  return (
    <div
      className="player-scrubber"
      role="slider"
      tabIndex={0}
      aria-label="Frame"
      aria-valuemin={numbers ? Math.min(...numbers) : 1}
      aria-valuemax={numbers ? Math.max(...numbers) : strip.frames}
      aria-valuenow={numberOn(deck, frame)}
      onPointerDown={grab}
      onPointerMove={scrub}
      onLostPointerCapture={release}
    >
      {children}
      {[...new Map(ticks.map((tick) => [`${tick.first}-${tick.last}`, tick]))].map(
        ([key, { first, last }]) => (
          <div
            key={key}
            className="player-tick"
            style={{ left: share(first + 0.5), width: share(last - first), color: PIN_COLOUR }}
          />
        ),
      )}
      {loop && (
        <>
          <div className="player-outside before" style={{ width: share(loop.first) }} />
          <div className="player-outside after" style={{ width: share(strip.frames - 1 - loop.last) }} />
        </>
      )}
      <div className="player-playhead" style={{ left: share(frame), width: share(1) }} />
    </div>
  );
}
