import { type ReactElement, type ReactNode, useRef } from 'react';
import { useSize } from '../../ui/useSize.ts';
import { type Deck, useField } from '../deck.ts';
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
  const { strip, labels, exposures, firstNumber } = deck;
  const ruler = useRef<HTMLDivElement>(null);
  const { width } = useSize(ruler);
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
          {rulerFrames(strip.frames, firstNumber, width).map((frame) => (
            <span key={frame} style={{ left: `${(frame / strip.frames) * 100}%` }}>
              {firstNumber + frame}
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

function Counter({ deck: { playback, strip, firstNumber } }: { deck: Deck }): ReactElement {
  const frame = useField(playback, 'frame');
  return (
    <p className="player-counter figures">
      <strong>{firstNumber + frame}</strong>
      <span className="quiet">
        {firstNumber === 1 ? `of ${strip.frames}` : `${frame + 1} of ${strip.frames}`}
      </span>
    </p>
  );
}
