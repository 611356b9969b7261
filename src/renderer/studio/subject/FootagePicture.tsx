import { type KeyboardEvent, type PointerEvent, type ReactElement, useState } from 'react';
import { type Drawing, distance, type Point } from '../../../common/geometry.ts';
import { clamp } from '../../../common/statistics.ts';
import type { Rect } from '../../../common/strip.ts';
import type { SubjectPrompt } from '../../../common/subject.ts';

interface FootagePictureProps {
  size: { width: number; height: number };
  address?: string;
  outline: Drawing;
  prompt?: SubjectPrompt;
  guess?: Rect | null;
  isBusy: boolean;
  /** Left out while the picture cannot be pointed at. `isOther` asks for the tool that is not chosen. */
  onClick?: (x: number, y: number, isOther: boolean) => void;
  onBox: (box: Rect) => void;
}

/** In shares of the picture's longer side. */
const LEAST_DRAG = 0.02;
const KEY_STEP = 0.02;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A frame of the footage or of a take with its outline, to be clicked or boxed. All is in that frame's pixels. */
export function FootagePicture({
  size,
  address,
  outline,
  prompt,
  guess,
  isBusy,
  onClick,
  onBox,
}: FootagePictureProps): ReactElement {
  const { width, height } = size;
  const side = Math.max(width, height);
  const [drag, setDrag] = useState<[from: Point, to: Point] | null>(null);
  const [cursor, setCursor] = useState<Point>([width >> 1, height >> 1]);
  const inside = (x: number, y: number): Point => [
    clamp(Math.round(x), 0, width),
    clamp(Math.round(y), 0, height),
  ];
  const dragged = drag && distance(...drag) > LEAST_DRAG * side ? boxBetween(...drag) : null;
  const box = dragged ?? prompt?.box;

  function placeOf({ currentTarget, clientX, clientY }: PointerEvent<SVGSVGElement>): Point {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return inside(x, y);
  }

  function press(event: PointerEvent<SVGSVGElement>): void {
    if (!onClick || event.target === event.currentTarget) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag([placeOf(event), placeOf(event)]);
  }

  function release({ altKey, button }: PointerEvent): void {
    if (dragged) onBox(dragged);
    else if (drag) onClick?.(...drag[0], altKey || button === 2);
  }

  function type(event: KeyboardEvent): void {
    const way = ARROWS[event.key];
    if (way) setCursor(inside(cursor[0] + way[0] * KEY_STEP * side, cursor[1] + way[1] * KEY_STEP * side));
    else if (event.key === 'Enter') onClick?.(...cursor, event.altKey);
    else return;
    event.preventDefault();
  }

  return (
    <svg
      className="subject-picture"
      viewBox={`0 0 ${width} ${height}`}
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys and Enter.
      tabIndex={0}
      aria-label="The picture. The arrow keys move a cross, and Enter clicks there."
      aria-busy={isBusy}
      data-live={Boolean(onClick)}
      onPointerDown={press}
      onPointerMove={(event) => drag && setDrag([drag[0], placeOf(event)])}
      onPointerUp={release}
      onLostPointerCapture={() => setDrag(null)}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={type}
    >
      <image href={address} width={width} height={height} preserveAspectRatio="none" />
      {outline.length > 0 && (
        <path className="subject-outline" d={outline.map((stroke) => `M${stroke.join(' ')}Z`).join('')} />
      )}
      {guess && !box && <rect className="subject-box guess" {...guess} />}
      {box && <rect className="subject-box" {...box} />}
      {[...new Map(prompt?.clicks.map((click) => [`${click.x} ${click.y}`, click]))].map(
        ([place, { on }]) => (
          <g
            key={place}
            className="subject-click"
            data-on={on}
            transform={`translate(${place}) scale(${side / 900})`}
          >
            <circle r={10} />
            <path d={on ? 'M-6 0H6M0-6V6' : 'M-6 0H6'} />
          </g>
        ),
      )}
      <path className="subject-cursor" d={`M0 ${cursor[1]}H${width}M${cursor[0]} 0V${height}`} />
    </svg>
  );
}

function boxBetween([ax, ay]: Point, [bx, by]: Point): Rect {
  return { x: Math.min(ax, bx), y: Math.min(ay, by), width: Math.abs(ax - bx), height: Math.abs(ay - by) };
}
