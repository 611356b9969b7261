import { type PointerEvent, type ReactElement, useState } from 'react';
import type { TakeRole } from '../../../common/api.ts';
import type { SketchLine } from '../../../common/formats/note.ts';
import { type Desk, takeIn, useOwnFrame } from '../lot/desk.ts';
import type { Notebook } from './useNotes.ts';
import './notes.css';

const MAX_POINTS = 5000;

interface NoteLayerProps {
  desk: Desk;
  notes: Notebook;
  role: TakeRole;
}

/** The lines drawn on the frame that a panel shows, and the surface to draw more on. */
export function NoteLayer({ desk, notes, role }: NoteLayerProps): ReactElement | null {
  const frame = useOwnFrame(desk, role);
  const [wet, setWet] = useState<SketchLine | null>(null);
  const take = desk.shown && takeIn(desk.shown, role);
  if (!take) return null;
  const { playback, view } = desk.controls;
  const { pen } = notes;

  const pointOf = ({ clientX, clientY, currentTarget }: PointerEvent<SVGSVGElement>): number[] => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const across = (clientX - left) / width;
    return [view.state.mirrored ? 1 - across : across, (clientY - top) / height].map((share) =>
      Number(Math.min(1, Math.max(0, share)).toFixed(4)),
    );
  };
  const start = (event: PointerEvent<SVGSVGElement>): void => {
    if (!pen || event.button !== 0) return;
    playback.change({ direction: 0 });
    event.currentTarget.setPointerCapture(event.pointerId);
    setWet({ colour: pen, points: [pointOf(event)] });
  };
  const extend = (event: PointerEvent<SVGSVGElement>): void => {
    const point = pointOf(event);
    setWet((line) => line && { ...line, points: [...line.points, point].slice(0, MAX_POINTS) });
  };
  const finish = (): void => {
    const note = notes.ownOn(take, frame);
    if (wet) notes.change(note, { sketch: [...note.sketch, wet] });
    setWet(null);
  };
  const lines = notes.all.flatMap((note) => (note.take === take && note.frame === frame ? note.sketch : []));
  return (
    <svg
      className="note-layer"
      viewBox="0 0 1 1"
      preserveAspectRatio="none"
      aria-hidden
      data-drawing={pen !== null}
      onPointerDown={start}
      onPointerMove={extend}
      onLostPointerCapture={finish}
    >
      {[...lines, ...(wet ? [wet] : [])].map(({ colour, points }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: lines have no identity but their order.
        <path key={index} className={`pen-${colour}`} d={`M${points.join('L')}h0`} />
      ))}
    </svg>
  );
}
