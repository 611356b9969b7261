// Drawing on a picture with one finger, a stylus or the mouse. A pinch and the wheel are left to the player.

import { type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react';
import { distance, type Point, type Stroke } from '../../../common/geometry.ts';
import { clamp } from '../../../common/statistics.ts';
import type { PlayerControls } from '../Player.tsx';

const MAX_POINTS = 5000;
/** How far a tap may wander, in pixels of the screen. */
const SLACK = { finger: 8, mouse: 3 };

/** A tap is a stroke of one point. */
export type OnStroke = (stroke: Stroke, how: { byTouch: boolean }) => void;

/** Returns the stroke that is being drawn, in shares of the layer. With no `onStroke`, the pen is put away. */
export function usePen(
  layer: RefObject<Element | null>,
  controls: PlayerControls,
  onStroke: OnStroke | null,
): Stroke | null {
  const [wet, setWet] = useState<Stroke | null>(null);
  const press = useRef<{ start: Point; stroke: Stroke }>(null);

  const onPointer = useEffectEvent((event: PointerEvent) => {
    const box = layer.current?.getBoundingClientRect();
    // The wipe's handle is still dragged while a pen is out.
    if (!box || (!press.current && event.target instanceof HTMLInputElement)) return;
    const onScreen: Point = [event.clientX, event.clientY];
    const across =
      (controls.view.state.mirrored ? box.right - onScreen[0] : onScreen[0] - box.left) / box.width;
    const point: Point = [across, (onScreen[1] - box.top) / box.height];
    const byTouch = event.pointerType !== 'mouse';
    if (event.type === 'pointerdown') {
      // A second finger makes it a pinch.
      const draws = event.isPrimary && event.button === 0 && point.every((share) => share >= 0 && share <= 1);
      press.current = draws ? { start: onScreen, stroke: [onPicture(point)] } : null;
      if (draws) holdFrame(controls);
    } else if (!press.current || !event.isPrimary) {
      return;
    } else if (event.type === 'pointermove') {
      // The player would pan.
      event.stopPropagation();
      const { start, stroke } = press.current;
      const hasMoved =
        stroke.length > 1 || distance(start, onScreen) > (byTouch ? SLACK.finger : SLACK.mouse);
      if (hasMoved) press.current.stroke = [...stroke.slice(0, MAX_POINTS - 1), onPicture(point)];
    } else {
      if (event.type === 'pointerup') onStroke?.(press.current.stroke, { byTouch });
      press.current = null;
    }
    setWet(press.current?.stroke ?? null);
  });

  const isOut = onStroke !== null;
  useEffect(() => {
    const picture = isOut ? layer.current?.closest<HTMLElement>('.player-picture') : null;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
      picture?.addEventListener(type, onPointer, options);
    // Otherwise Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
    picture?.addEventListener('touchmove', (event) => event.preventDefault(), options);
    // Two quick taps are two dots, and no call to fit the picture.
    picture?.addEventListener('dblclick', (event) => event.stopPropagation(), options);
    return () => listening.abort();
  }, [layer, isOut]);
  return isOut ? wet : null;
}

/** Pauses on the frame that is on screen, which the playhead may have passed. */
export function holdFrame({ playback }: PlayerControls): void {
  playback.seek(playback.state.presented?.frame ?? playback.state.frame);
}

export function onPicture(point: Point): Point {
  return point.map((share) => Number(clamp(share, 0, 1).toFixed(4))) as Point;
}
