import { type PointerEvent, type ReactElement, useRef, useState } from 'react';
import type { Rect } from '../../../common/strip.ts';
import { InputField } from '../../ui/Field.tsx';

const SIDES = { x: 'Left', y: 'Top', width: 'Width', height: 'Height' };
const SMALLEST_DRAG = 16;

interface CropFieldProps {
  lotKey: string;
  size: Pick<Rect, 'width' | 'height'>;
  initial: Rect | undefined;
}

type Point = Pick<Rect, 'x' | 'y'>;

/** A rectangle of the footage, dragged out on a still of it or typed. Its fields are named as a Rect's. */
export function CropField({ lotKey, size: { width, height }, initial }: CropFieldProps): ReactElement {
  const whole = { x: 0, y: 0, width, height };
  const [crop, setCrop] = useState(initial ?? whole);
  const corner = useRef<Point>(null);
  const pointAt = ({ currentTarget, clientX, clientY }: PointerEvent): Point => {
    const box = currentTarget.getBoundingClientRect();
    const along = (share: number, length: number): number =>
      Math.round(Math.min(1, Math.max(0, share)) * length);
    return {
      x: along((clientX - box.x) / box.width, width),
      y: along((clientY - box.y) / box.height, height),
    };
  };
  const press = (event: PointerEvent): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    corner.current = pointAt(event);
  };
  const drag = (event: PointerEvent): void => {
    if (!corner.current || event.buttons === 0) return;
    const dragged = between(corner.current, pointAt(event));
    setCrop(Math.min(dragged.width, dragged.height) < SMALLEST_DRAG ? whole : dragged);
  };
  return (
    <>
      <svg className="crop" viewBox={`0 0 ${width} ${height}`} onPointerDown={press} onPointerMove={drag}>
        <title>Drag to crop the footage</title>
        <image href={`api/lots/${lotKey}/poster`} {...whole} preserveAspectRatio="none" />
        <path
          d={`M0 0H${width}V${height}H0Z M${crop.x} ${crop.y}v${crop.height}h${crop.width}v${-crop.height}Z`}
        />
        <rect {...crop} />
      </svg>
      <div className="form-row crop-sides">
        {(Object.keys(SIDES) as (keyof Rect)[]).map((side) => (
          <InputField
            key={side}
            label={SIDES[side]}
            name={side}
            type="number"
            min={0}
            required
            value={crop[side]}
            onChange={({ target }) => setCrop({ ...crop, [side]: Math.max(0, Number(target.value)) })}
          />
        ))}
        <button type="button" className="button" onClick={() => setCrop(whole)}>
          No crop
        </button>
      </div>
    </>
  );
}

function between(a: Point, b: Point): Rect {
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x),
    height: Math.abs(a.y - b.y),
  };
}
