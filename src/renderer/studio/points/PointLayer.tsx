import { type ReactElement, type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react';
import { distance, minus, type Point, plus } from '../../../common/geometry.ts';
import { highest } from '../../../common/statistics.ts';
import { useField } from '../../player/index.ts';
import { type Desk, useOwnFrame } from '../desk/index.ts';
import { GlyphShape } from './board.tsx';
import type { PointEditor } from './editor.ts';
import './points.css';

/** How many frames of its path the point in hand shows, each way. */
const PATH_FRAMES = 8;

/** In pixels of the screen: how near a press takes hold of a point, and how far a tap may wander. */
const MOUSE = { reach: 12, slack: 3 };
const FINGER = { reach: 24, slack: 8 };

interface Dragged {
  name: string;
  at: Point;
}

interface Press {
  start: Point;
  held?: Dragged;
  hasMoved: boolean;
}

/** The points and bones of the frame that is on screen. They keep their size at any zoom. */
export function PointLayer({ desk, marker }: { desk: Desk; marker: PointEditor }): ReactElement {
  const { open, board, hand } = marker.bench;
  const frame = useOwnFrame(desk, 'after');
  const isMirrored = useField(desk.controls.view, 'mirrored');
  const layer = useRef<SVGSVGElement>(null);
  const dragged = usePointer(layer, marker, isMirrored);
  const points = board.pointsOn(frame).flatMap(({ at, ...point }) => {
    if (point.name === dragged?.name) return { ...point, at: dragged.at, standing: 'marked' as const };
    return at ? { ...point, at } : [];
  });
  const bones = points.flatMap(({ at, from }) => {
    const parent = points.find(({ name }) => name === from);
    return parent ? `M${parent.at}L${at}` : [];
  });
  const chosen = dragged?.name ?? hand?.point;
  const nearby = open.tracked?.poses.slice(Math.max(0, frame - PATH_FRAMES), frame + PATH_FRAMES + 1) ?? [];
  const path = hand?.isAsked ? [] : nearby.flatMap((pose) => pose[chosen ?? '']?.join() ?? []);
  return (
    <svg ref={layer} className="point-layer" aria-hidden data-asking={hand?.isAsked ?? false}>
      <svg viewBox={`0 0 ${open.width} ${open.height}`} preserveAspectRatio="none" aria-hidden>
        <polyline className="point-path" points={path.join(' ')} />
        <path className="point-bones" d={bones.join('')} />
      </svg>
      {points.map(({ name, at: [x, y], standing }) => (
        <svg
          key={name}
          x={`${(100 * x) / open.width}%`}
          y={`${(100 * y) / open.height}%`}
          data-point={name}
          aria-hidden
        >
          {name === chosen && <circle className="point-ring" r={13} />}
          <GlyphShape standing={standing} />
          {(name === chosen || (standing === 'doubtful' && !chosen)) && (
            <text x={12} y={-12} transform={isMirrored ? 'scale(-1 1)' : undefined}>
              {name}
            </text>
          )}
        </svg>
      ))}
    </svg>
  );
}

/** Takes taps and drags, and leaves the rest to the player. Returns the point being dragged, and where it is. */
function usePointer(
  layer: RefObject<Element | null>,
  marker: PointEditor,
  isMirrored: boolean,
): Dragged | null {
  const [dragged, setDragged] = useState<Dragged | null>(null);
  const press = useRef<Press>(null);

  const onPointer = useEffectEvent((event: PointerEvent) => {
    const { open, board, frame, hand, setHand, seek } = marker.bench;
    const box = layer.current?.getBoundingClientRect();
    if (!box) return;
    const pixel = open.width / box.width;
    const across = isMirrored ? box.right - event.clientX : event.clientX - box.left;
    const at: Point = [across * pixel, ((event.clientY - box.top) * open.height) / box.height];
    const { reach, slack } = event.pointerType === 'touch' ? FINGER : MOUSE;

    if (event.type === 'pointerdown') {
      // A second finger makes it a pinch.
      press.current = event.isPrimary && event.button === 0 ? { start: at, hasMoved: false } : null;
      setDragged(null);
      if (!press.current) return;
      seek(frame());
      const placed = board.pointsOn(frame()).filter((point): point is typeof point & Dragged => !!point.at);
      const near = placed.filter((point) => distance(point.at, at) <= reach * pixel);
      press.current.held =
        near.find(({ name }) => name === hand?.point) ?? highest(near, (point) => -distance(point.at, at));
      if (!press.current.held) return;
      event.stopPropagation();
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      return;
    }
    if (!press.current || !event.isPrimary) return;
    press.current.hasMoved ||= distance(at, press.current.start) > slack * pixel;
    const { start, held, hasMoved } = press.current;
    const moved = held && hasMoved ? { name: held.name, at: plus(held.at, minus(at, start)) } : null;
    setDragged(event.type === 'pointermove' ? moved : null);
    if (event.type === 'pointermove') return;
    press.current = null;
    if (event.type === 'pointercancel') return;
    if (moved) marker.move(moved.name, moved.at);
    else if (hasMoved) return;
    else if (hand?.isAsked) marker.place(at);
    else setHand(held ? { point: held.name, isAsked: false } : null);
  });

  useEffect(() => {
    const picture = layer.current?.closest<HTMLElement>('.player-picture');
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
      picture?.addEventListener(type, onPointer, options);
    // Two quick clicks are two points, and no call to fit the picture.
    picture?.addEventListener('dblclick', (event) => event.stopPropagation(), options);
    return () => listening.abort();
  }, [layer]);
  return dragged;
}
