import { type ReactElement, useRef } from 'react';
import { useField } from '../../player/deck.ts';
import { type Desk, useOwnFrame } from '../lot/desk.ts';
import { Shape } from './Glyph.tsx';
import type { Marker } from './marker.ts';
import { usePointer } from './usePointer.ts';
import './points.css';

/** How many frames of its path the point in hand shows, each way. */
const PATH_FRAMES = 8;

/** The points and bones of the frame that is on screen. They keep their size at any zoom. */
export function PointLayer({ desk, marker }: { desk: Desk; marker: Marker }): ReactElement {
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
          <Shape standing={standing} />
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
