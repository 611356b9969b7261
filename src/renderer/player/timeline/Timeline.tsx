import { type ReactElement, type ReactNode, useRef } from 'react';
import { useSize } from '../../ui/useSize.ts';
import { type Deck, numberOn, useField } from '../deck.ts';
import { Lane } from './Lane.tsx';
import { rulerFrames } from './ruler.ts';
import { Scrubber } from './Scrubber.tsx';
import { Thumbnails } from './Thumbnails.tsx';

/** The owner's own picture of the shot from end to end. It takes the place of the thumbnails. */
export interface Track {
  caption: ReactNode;
  picture: ReactNode;
}

export function Timeline({ deck, track }: { deck: Deck; track?: Track }): ReactElement {
  const { strip, labels, exposures } = deck;
  const ruler = useRef<HTMLDivElement>(null);
  const { width } = useSize(ruler);
  const numbers = Array.from({ length: strip.frames }, (_, frame) => numberOn(deck, frame));
  const lanes = strip.panels.flatMap(({ role }) => {
    const exposure = exposures[role];
    return exposure ? { role, exposure } : [];
  });
  return (
    <div className="player-timeline">
      {track && <div className="player-caption">{track.caption}</div>}
      <div className="player-legend">
        <Counter deck={deck} />
        {lanes.map(({ role }) => (
          <span key={role} className="player-lane-name" title={labels[role]}>
            {labels[role]}
          </span>
        ))}
      </div>
      <Scrubber deck={deck}>
        <div ref={ruler} className="player-ruler figures">
          {rulerFrames(numbers, width).map((frame) => (
            <span key={frame} style={{ left: `${(frame / strip.frames) * 100}%` }}>
              {numbers[frame]}
            </span>
          ))}
        </div>
        {track ? track.picture : <Thumbnails deck={deck} width={width} />}
        {lanes.map(({ role, exposure }) => (
          <Lane key={role} exposure={exposure} frames={strip.frames} width={width} />
        ))}
      </Scrubber>
    </div>
  );
}

function Counter({ deck }: { deck: Deck }): ReactElement {
  const { playback, strip } = deck;
  const frame = useField(playback, 'frame');
  const number = numberOn(deck, frame);
  return (
    <p className="player-counter figures">
      <strong>{number}</strong>
      <span className="quiet">
        {number === frame + 1 ? `of ${strip.frames}` : `${frame + 1} of ${strip.frames}`}
      </span>
    </p>
  );
}
