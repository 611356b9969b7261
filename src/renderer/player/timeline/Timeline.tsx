import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useMemo, useRef } from 'react';
import type { Exposure, Panel } from '../../../common/strip.ts';
import { useSize } from '../../ui/index.ts';
import { type Deck, isCut, numberOn, useField } from '../deck.ts';
import { streamStills } from '../engine/StreamFeed.ts';
import { drawPicture } from '../view/paint.ts';
import { Scrubber } from './Scrubber.tsx';
import { Waveform } from './Waveform.tsx';

/** The owner's own picture of the shot from end to end. It takes the place of the thumbnails. */
export interface Track {
  caption: ReactNode;
  picture: ReactNode;
}

interface LaneProps {
  exposure: Exposure;
  frames: number;
  width: number;
}

const LANE_HEIGHT = 16;
const LABEL_WIDTH = 56;
const THUMBNAIL_HEIGHT = 40;
const MOST_THUMBNAILS = 32;
/** The first picture comes first, and a window that is being resized settles. */
const THUMBNAIL_DELAY_MS = 300;

export function Timeline({ deck, track }: { deck: Deck; track?: Track }): ReactElement {
  const { strip, labels, exposures } = deck;
  const ruler = useRef<HTMLDivElement>(null);
  const { width } = useSize(ruler);
  const { numbers } = deck;
  // A film has many frames, and is drawn again at every cut.
  const marks = useMemo(
    () =>
      rulerFrames(
        Array.from({ length: strip.frames }, (_, frame) => numberOn({ numbers }, frame)),
        width,
      ),
    [strip.frames, numbers, width],
  );
  const lanes = strip.panels.flatMap(({ role }) => {
    const exposure = exposures[role];
    return exposure ? { role, exposure } : [];
  });
  const peaks = typeof deck.src === 'string' || isCut(deck.src) ? undefined : deck.src.waveform;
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
        {peaks && <span className="player-lane-name sound">Sound</span>}
      </div>
      <Scrubber deck={deck}>
        <div ref={ruler} className="player-ruler figures">
          {marks.map((frame) => (
            <span key={frame} style={{ left: `${(frame / strip.frames) * 100}%` }}>
              {numberOn(deck, frame)}
            </span>
          ))}
        </div>
        {track ? track.picture : <Thumbnails deck={deck} width={width} />}
        {lanes.map(({ role, exposure }) => (
          <Lane key={role} exposure={exposure} frames={strip.frames} width={width} />
        ))}
        {peaks && <Waveform peaks={peaks} />}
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

/** A block for each drawing, as long as it is held; a diamond on each key; a cross on each missing frame. */
function Lane({ exposure: { changes, keys, missing }, frames, width }: LaneProps): ReactElement {
  const cell = width / frames;
  const gap = Math.min(1.5, cell / 4);
  const blocks = changes.map((start, index) => {
    const length = ((changes[index + 1] ?? frames) - start) * cell - gap;
    return `M${start * cell} 2h${length}v${LANE_HEIGHT - 4}h${-length}z`;
  });
  const marks = (at: number[], shape: string): string =>
    at.map((frame) => `M${(frame + 0.5) * cell} ${LANE_HEIGHT / 2}${shape}`).join('');
  return (
    <svg className="player-lane" height={LANE_HEIGHT} aria-hidden="true">
      <path className="drawings" d={blocks.join('')} />
      <path className="keys" d={marks(keys, 'm0-6l6 6-6 6-6-6z')} />
      <path className="missing" d={marks(missing, 'm-3.5-3.5l7 7m0-7l-7 7')} />
    </svg>
  );
}

/** Pictures from along the last take, each over the frame it shows. */
function Thumbnails({ deck, width }: { deck: Deck; width: number }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const draw = useEffectEvent((_what: string) =>
    canvas.current && width > 0 ? drawThumbnails(canvas.current, deck) : undefined,
  );
  const what = JSON.stringify([deck.src, deck.strip, width]);

  useEffect(() => {
    let stop: (() => void) | undefined;
    const timer = setTimeout(() => {
      stop = draw(what);
    }, THUMBNAIL_DELAY_MS);
    return () => {
      clearTimeout(timer);
      stop?.();
    };
  }, [what]);

  return <canvas ref={canvas} className="player-thumbnails" style={{ height: THUMBNAIL_HEIGHT }} />;
}

function drawThumbnails(canvas: HTMLCanvasElement, { src, strip, view }: Deck): (() => void) | undefined {
  const panel = strip.panels.findLast(({ role }) => role !== 'source') ?? (strip.panels[0] as Panel);
  const { frames } = strip;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = THUMBNAIL_HEIGHT * devicePixelRatio;
  const context = canvas.getContext('2d');
  if (!context || typeof src === 'string' || isCut(src)) return undefined;
  const width = (canvas.height * panel.width) / panel.height;
  const count = Math.min(frames, MOST_THUMBNAILS, Math.max(1, Math.floor(canvas.width / (width + 2))));
  const middle = (index: number): number => (index + 0.5) / count;
  const needs = Array.from({ length: count }, (_, index) => ({
    role: panel.role,
    frame: Math.floor(middle(index) * frames),
  }));
  return streamStills(src, strip, view.state.fitted ?? {}, needs, (picture, index) => {
    const x = middle(index) * canvas.width - width / 2;
    drawPicture(context, picture, { x, y: 0, width, height: canvas.height });
  });
}

/** The frames to number on a ruler `width` pixels long: round numbers, where each begins, as many as have room. */
export function rulerFrames(numbers: number[], width: number): number[] {
  if (width < LABEL_WIDTH) return [];
  const least = Math.max(1, (numbers.length * LABEL_WIDTH) / width);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((multiple) => multiple * decade >= least) ?? 10);
  const marks: number[] = [];
  for (const [frame, number] of numbers.entries()) {
    const hasRoom = frame - (marks.at(-1) ?? -least) >= least && frame <= numbers.length - least / 2;
    if (hasRoom && number % step === 0 && number !== numbers[frame - 1]) marks.push(frame);
  }
  return marks;
}
