// What is written above a picture, after its name.
import { type ReactElement, type RefObject, useEffect, useState, useSyncExternalStore } from 'react';
import type { Exposure } from '../../../common/strip.ts';
import { type Deck, numberOn, numberShown, picturesOf, useField, useFrameOnScreen } from '../deck.ts';
import type { PanelPicture } from '../engine/feed.ts';
import { sampleAt } from '../view/adjust.ts';
import { picturesIn, WHOLE_PANEL } from '../view/paint.ts';
import { panelsIn, type ScreenScene } from '../view/view.ts';
import { pictureRect, type ScreenPoint } from '../view/zoom.ts';

interface CaptionProps {
  deck: Deck;
  scene: ScreenScene;
}

/** Says whether the paused frame is a key, a hold or missing, and its number where that is not the timeline's. */
export function DrawingNote({ deck, role }: { deck: Deck; role: string }): ReactElement | null {
  const { playback } = deck;
  const frame = useFrameOnScreen(playback);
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

/** A critic's strip is always a proxy, which matters to them only once they zoom in. */
export function ProxyLabel({ deck, scene }: CaptionProps): ReactElement | null {
  const { playback, view, variant } = deck;
  const { scale } = useField(view, 'zoom');
  const isProxy = useSyncExternalStore(playback.subscribe, () =>
    picturesIn(scene, picturesOf(deck)).some((picture) => picture?.isProxy),
  );
  if (!isProxy || (variant === 'critic' && scale <= 1)) return null;
  return (
    <span className="player-proxy" title="A compressed copy, which may be smaller than the original">
      Proxy
    </span>
  );
}

/** The original's values under the pointer, whatever the exposure, channel or backdrop. A proxy's would mislead. */
export function ColourReadout({
  deck,
  scene,
  canvas,
}: CaptionProps & { canvas: RefObject<HTMLCanvasElement | null> }): ReactElement | null {
  const { playback, view } = deck;
  const pointer = usePointer(canvas);
  const zoom = useField(view, 'zoom');
  const mirrored = useField(view, 'mirrored');
  const paused = useSyncExternalStore(playback.subscribe, () =>
    pointer && playback.state.direction === 0 ? playback.state : undefined,
  );
  const screen = canvas.current;
  const isExact = (picture?: PanelPicture): boolean =>
    picture?.isProxy === false && (!picture.hasAlpha || 'straight' in picture);
  if (!pointer || !screen || !paused || !picturesIn(scene, picturesOf(deck)).every(isExact)) return null;
  const samples = panelsIn(scene).flatMap((panel) => {
    const picture = playback.pictureFor(panel.role);
    const { x, y, width, height } = pictureRect(panel, screen, zoom);
    const left = Math.round(mirrored ? screen.width - x - width : x);
    const across = (pointer.x - left) / Math.round(width);
    const down = (pointer.y - Math.round(y)) / Math.round(height);
    const inset = picture?.inset ?? WHOLE_PANEL;
    const at = {
      x: ((mirrored ? 1 - across : across) - inset.x) / inset.width,
      y: (down - inset.y) / inset.height,
    };
    const isOver = Math.min(at.x, at.y) >= 0 && Math.max(at.x, at.y) < 1;
    return picture && isOver ? { role: panel.role, ...sampleAt(picture, at) } : [];
  });
  if (samples.length === 0) return null;
  return (
    <span className="player-colour figures">
      {samples.map(({ role, x, y, values }) => (
        <span key={role}>
          {scene.over && <b>{deck.labels[role]} </b>}
          {x}, {y}
          <i className="player-swatch" style={{ background: `rgb(${values.slice(0, 3).join()})` }} />{' '}
          {values.map((value, channel) => `${'RGBA'[channel]} ${value}`).join(' ')}
        </span>
      ))}
    </span>
  );
}

/** The middle of the canvas's pixel that the pointer is on. Layers lie over the canvas, so its parent listens. */
function usePointer(canvas: RefObject<HTMLCanvasElement | null>): ScreenPoint | null {
  const [pointer, setPointer] = useState<ScreenPoint | null>(null);
  useEffect(() => {
    const screen = canvas.current;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const onMove = ({ clientX, clientY }: PointerEvent): void => {
      const { left, top } = (screen as HTMLCanvasElement).getBoundingClientRect();
      const pixel = (at: number, edge: number): number =>
        Math.floor(at * devicePixelRatio) - Math.round(edge * devicePixelRatio) + 0.5;
      setPointer({ x: pixel(clientX, left), y: pixel(clientY, top) });
    };
    screen?.parentElement?.addEventListener('pointermove', onMove, options);
    screen?.parentElement?.addEventListener('pointerleave', () => setPointer(null), {
      signal: listening.signal,
    });
    return () => listening.abort();
  }, [canvas]);
  return pointer;
}
