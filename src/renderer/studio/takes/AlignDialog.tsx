import { type PointerEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import type { Framing } from '../../../common/formats/alignment.ts';
import type { LotView } from '../../../common/lot.ts';
import type { Rect } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField } from '../../ui/index.ts';
import { follow, lotApi } from '../client/index.ts';
import type { LotDialogProps } from '../desk/index.ts';
import { TaskDialog, type Typed } from '../forms/index.ts';

type Source = NonNullable<LotView['footage']>;

const SIDES = { x: 'Left', y: 'Top', width: 'Width', height: 'Height' };
const SMALLEST_DRAG = 16;
/** A frame that is only scrubbed past is not worth a decoder. */
const SETTLE_MS = 120;

interface TrimFieldsProps {
  source: Source;
  trim: Framing['trim'];
  /** Given the frame that was last chosen, counted from 0. */
  onLook: (frame: number) => void;
}

interface CropFieldProps {
  lotKey: string;
  frame: number;
  size: Pick<Rect, 'width' | 'height'>;
  initial: Rect | undefined;
}

type Point = Pick<Rect, 'x' | 'y'>;

export function AlignDialog({ lot, footage, onClose }: LotDialogProps & { footage: Source }): ReactElement {
  const { trim, crop, flip } = lot.alignment.source;
  const [frame, setFrame] = useState(trim?.start ?? 0);
  const submit = (typed: Typed, work: Work): Promise<unknown> =>
    follow(
      lotApi.alignment.$post({ param: { lot: lot.key }, json: { source: framingOf(typed, footage) } }),
      work,
    );
  return (
    <TaskDialog title="Trim the footage" submitLabel="Apply" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        The original is not changed, and a round that is open keeps what it opened with.
      </p>
      <TrimFields source={footage} trim={trim} onLook={setFrame} />
      <CropField lotKey={lot.key} frame={frame} size={footage} initial={crop} />
      <CheckField name="flip" label="Flip the footage left to right" defaultChecked={flip} />
    </TaskDialog>
  );
}

/** The player shows only the footage that the takes cover, so this is where the rest is looked through. */
function TrimFields({ source, trim, onLook }: TrimFieldsProps): ReactElement {
  const [min, max] = [source.first_number, source.first_number + source.frames - 1];
  const number = { type: 'number', min, max, required: true, hint: `From ${min} to ${max}` };
  const [ends, setEnds] = useState({
    first: String(min + (trim?.start ?? 0)),
    last: String(trim ? min + trim.end - 1 : max),
  });
  const choose = (end: keyof typeof ends, { value, validity }: HTMLInputElement): void => {
    setEnds((now) => ({ ...now, [end]: value }));
    if (validity.valid) onLook(Number(value) - min);
  };
  const scrub = (slider: HTMLInputElement): void => {
    if (slider.valueAsNumber > Number(ends.last)) setEnds({ ...ends, last: String(max) });
    choose('first', slider);
  };
  return (
    <>
      <div className="form-row">
        <InputField
          label="First frame of the footage"
          name="first"
          value={ends.first}
          onChange={({ target }) => choose('first', target)}
          {...number}
        />
        <InputField
          label="Last frame of the footage"
          name="last"
          value={ends.last}
          onChange={({ target }) => choose('last', target)}
          {...number}
        />
      </div>
      <InputField
        label="Drag to find where it should start"
        type="range"
        min={min}
        max={max}
        value={ends.first || min}
        onChange={({ target }) => scrub(target)}
      />
    </>
  );
}

/** Leaves out whatever is as the footage came. */
function framingOf(typed: Typed, source: Source): Framing {
  const number = (name: string): number => Number(typed(name));
  const trim = {
    start: number('first') - source.first_number,
    end: number('last') - source.first_number + 1,
  };
  const crop = { x: number('x'), y: number('y'), width: number('width'), height: number('height') };
  const isWhole =
    crop.x === 0 && crop.y === 0 && crop.width === source.width && crop.height === source.height;
  return {
    ...((trim.start > 0 || trim.end < source.frames) && { trim }),
    ...(!isWhole && { crop }),
    ...(typed('flip') && { flip: true }),
  };
}

/** A rectangle of the footage, dragged out on a still of it or typed. Its fields are named as a Rect's. */
function CropField({ lotKey, frame, size: { width, height }, initial }: CropFieldProps): ReactElement {
  const whole = { x: 0, y: 0, width, height };
  const [crop, setCrop] = useState(initial ?? whole);
  const [settled, setSettled] = useState(frame);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(frame), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [frame]);
  const poster = lotApi.poster[':frame'].$url({ param: { lot: lotKey, frame: String(settled) } });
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
        <image href={poster.href} {...whole} preserveAspectRatio="none" />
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
