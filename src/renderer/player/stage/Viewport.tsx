import { ChevronsLeftRight } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import type { Exposure, Rect } from '../../../common/strip.ts';
import { type Deck, numberOn, numberShown, useField } from '../deck.ts';
import type { Store } from '../engine/Store.ts';
import { CAPTION_HEIGHT } from '../view/arrange.ts';
import { type Framing, titleOf, type View } from '../view/view.ts';
import { FIT, panned, place, type ScreenPoint, type ScreenSize, zoomed } from '../view/zoom.ts';

/** The owner's own marks on a panel. They fill a box that follows the picture's zoom and mirror. */
export type PictureLayer<Role extends string = string> = (role: Role) => ReactNode;

interface ScreenProps {
  deck: Deck;
  scene: Framing;
  size: ScreenSize;
  layer: PictureLayer | undefined;
}

const ZOOM_PER_WHEEL_PIXEL = 0.002;
/** A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps. */
const PINCH_GAIN = 4;
const LONGEST_WHEEL_STEP = 200;

export function Viewport({ deck, scene, size, layer }: ScreenProps): ReactElement {
  const { view, labels, variant } = deck;
  const canvas = useRef<HTMLCanvasElement>(null);
  const zoom = useField(view, 'zoom');
  const mirrored = useField(view, 'mirrored');
  const drawn = scene.over?.blend === 'overlay' ? scene.over.panel : scene.over ? null : scene.panel;
  const box = drawn && place(drawn, size, zoom);
  const { role, width, height } = scene.panel;
  const title = titleOf(scene, labels);

  useEffect(() => {
    if (!canvas.current) return undefined;
    return listenForGestures(canvas.current, { width, height }, view, variant === 'critic');
  }, [width, height, view, variant]);

  return (
    <figure className="player-screen" style={{ width: size.width }}>
      <figcaption style={{ height: CAPTION_HEIGHT }}>
        <span className="player-title">{title}</span>
        {variant === 'studio' && !scene.over && <DrawingNote deck={deck} role={role} />}
      </figcaption>
      <div className="player-picture" style={{ height: size.height }}>
        <canvas ref={canvas} role="img" aria-label={title} data-zoomed={zoom.scale > 1} />
        {layer && drawn && box && (
          <div className="player-layer" data-mirrored={mirrored}>
            <div style={{ left: box.x, top: box.y, width: box.width, height: box.height }}>
              {layer(drawn.role)}
            </div>
          </div>
        )}
        {scene.over?.blend === 'wipe' && <WipeHandle view={view} />}
      </div>
    </figure>
  );
}

/** Says whether the paused frame is a key, a hold or missing, and its number where that is not the timeline's. */
function DrawingNote({ deck, role }: { deck: Deck; role: string }): ReactElement | null {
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

/** A native slider across the picture, of which only the thumb takes the pointer. */
function WipeHandle({ view }: { view: Store<View> }): ReactElement {
  const wipe = useField(view, 'wipe');
  return (
    <div className="player-wipe">
      <input
        type="range"
        aria-label="Wipe position"
        step={0.5}
        value={wipe * 100}
        onChange={(event) => view.set({ wipe: event.target.valueAsNumber / 100 })}
        onPointerUp={(event) => event.currentTarget.blur()}
      />
      <div className="player-wipe-line" style={{ left: `${wipe * 100}%` }}>
        <ChevronsLeftRight />
      </div>
    </div>
  );
}

/**
 * Zooms and pans by wheel, drag and pinch; a double click fits. Where the page scrolls, the wheel zooms only
 * with Ctrl. Returns a function that stops listening.
 */
function listenForGestures(
  canvas: HTMLCanvasElement,
  picture: ScreenSize,
  view: Store<View>,
  pageScrolls: boolean,
): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  const pointers = new Map<number, ScreenPoint>();
  const placed = (): Rect => place(picture, canvas.getBoundingClientRect(), view.state.zoom);

  /** On the canvas as it would be with no mirror. */
  function locate({ clientX, clientY }: MouseEvent): ScreenPoint {
    const { left, right, top } = canvas.getBoundingClientRect();
    return { x: view.state.mirrored ? right - clientX : clientX - left, y: clientY - top };
  }

  function zoomAt(point: ScreenPoint, factor: number): void {
    const { x, y, width, height } = placed();
    view.set({
      zoom: zoomed(view.state.zoom, factor, { x: (point.x - x) / width, y: (point.y - y) / height }),
    });
  }

  function drag(from: ScreenPoint, to: ScreenPoint): void {
    const { width, height } = placed();
    view.set({ zoom: panned(view.state.zoom, { x: (to.x - from.x) / width, y: (to.y - from.y) / height }) });
  }

  function onWheel(event: WheelEvent): void {
    if (pageScrolls && !event.ctrlKey) return;
    event.preventDefault();
    const step = Math.min(LONGEST_WHEEL_STEP, Math.abs(event.deltaY) * (event.ctrlKey ? PINCH_GAIN : 1));
    zoomAt(locate(event), Math.exp(-Math.sign(event.deltaY) * step * ZOOM_PER_WHEEL_PIXEL));
  }

  function onDown(event: PointerEvent): void {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, locate(event));
  }

  function onMove(event: PointerEvent): void {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = locate(event);
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other) zoomAt(other, distance(to, other) / distance(from, other));
    else drag(from, to);
  }

  canvas.addEventListener('wheel', onWheel, options);
  canvas.addEventListener('pointerdown', onDown, options);
  canvas.addEventListener('pointermove', onMove, options);
  canvas.addEventListener('lostpointercapture', (event) => pointers.delete(event.pointerId), options);
  canvas.addEventListener('dblclick', () => view.set({ zoom: FIT }), options);
  return () => listening.abort();
}

function distance(a: ScreenPoint, b: ScreenPoint): number {
  return Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
}
