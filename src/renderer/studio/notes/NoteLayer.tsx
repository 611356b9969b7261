import { type ReactElement, useRef } from 'react';
import type { TakeRole } from '../../../common/api.ts';
import { Lines } from '../../player/ink/Lines.tsx';
import { usePen } from '../../player/ink/usePen.ts';
import { type Desk, takeIn, useOwnFrame } from '../lot/desk.ts';
import type { Notebook } from './useNotes.ts';

interface NoteLayerProps {
  desk: Desk;
  notes: Notebook;
  role: TakeRole;
}

/** The lines drawn on the frame that a panel shows, and the surface to draw more on. */
export function NoteLayer({ desk, notes, role }: NoteLayerProps): ReactElement | null {
  const frame = useOwnFrame(desk, role);
  const layer = useRef<HTMLDivElement>(null);
  const take = desk.shown && takeIn(desk.shown, role);
  const { pen } = notes;
  const wet = usePen(
    layer,
    desk.controls,
    take && pen
      ? (points) => {
          const note = notes.ownOn(take, frame);
          notes.takeUp(take);
          notes.change(note, { sketch: [...note.sketch, { colour: pen, points }] });
        }
      : null,
  );
  if (!take) return null;
  const lines = notes.all.flatMap((note) => (note.take === take && note.frame === frame ? note.sketch : []));
  return (
    <div ref={layer} className="note-layer ink-layer" data-drawing={pen !== null}>
      <Lines sketch={wet && pen ? [...lines, { colour: pen, points: wet }] : lines} />
    </div>
  );
}
