import type { Rect } from '../../../common/strip.ts';
import type { Store } from '../engine/Store.ts';
import type { View } from '../view/view.ts';
import { FIT, panned, pictureRect, type ScreenPoint, type ScreenSize, zoomed } from '../view/zoom.ts';

const ZOOM_PER_WHEEL_PIXEL = 0.002;
/** A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps. */
const PINCH_GAIN = 4;
const LONGEST_WHEEL_STEP = 200;

/**
 * Zooms and pans by wheel, drag and pinch; a double click fits. Where the page scrolls, the wheel zooms only
 * with Ctrl. Returns a function that stops listening.
 */
export function listenForGestures(
  canvas: HTMLCanvasElement,
  picture: ScreenSize,
  view: Store<View>,
  pageScrolls: boolean,
): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  const pointers = new Map<number, ScreenPoint>();
  const placed = (): Rect => pictureRect(picture, canvas.getBoundingClientRect(), view.state.zoom);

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
