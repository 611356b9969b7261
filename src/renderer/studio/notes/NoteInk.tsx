// What notes put over a take's picture.

import { type ReactElement, useRef } from 'react';
import { isOnFrame, type ShownNote } from '../../../common/notes.ts';
import {
  InkLines,
  MarkShape,
  type PlayerControls,
  type Shortcut,
  useField,
  usePen,
} from '../../player/index.ts';
import { lotApi } from '../client/index.ts';
import type { Notebook } from './useNotes.ts';
import './notes.css';

export interface NotePlace {
  notes: Notebook;
  take: string;
  /** The take's own, from 0. */
  frame: number;
  controls: PlayerControls;
}

interface KeyedTake {
  take: string;
  frame: () => number;
  seek: (frame: number) => void;
}

/** The lines on the frame that a panel shows, and the surface to draw more on. */
export function NoteInk({ notes, take, frame, controls }: NotePlace): ReactElement {
  const layer = useRef<HTMLDivElement>(null);
  const isPaused = useField(controls.playback, 'direction') === 0;
  const { pen, overlay, chosen } = notes;
  const wet = usePen(
    layer,
    controls,
    pen &&
      ((points) => {
        const note = notes.ownOn(take, frame);
        notes.takeUp(take);
        notes.change(note, { sketch: [...note.sketch, { colour: pen, points }] });
      }),
  );
  const inSight = notes.on(take).filter(({ id, state }) => state === 'open' || id === chosen);
  const here = overlay === 'none' ? [] : inSight.filter((note) => isOnFrame(note, frame));
  const carried = [...here, ...inSight.filter(({ span }) => !span)].filter(({ is_carried }) => is_carried);
  const old = overlay === 'old' && isPaused && (carried.find(({ id }) => id === chosen) ?? carried[0]);
  return (
    <div ref={layer} className="note-layer ink-layer" data-drawing={pen !== null}>
      {old && <OldDrawing lotKey={notes.lot.key} note={old} frame={frame} />}
      {here.map((note) => (
        <div
          key={note.id}
          className="ink-layer"
          data-carried={note.is_carried && !(old && old.take === note.take)}
        >
          {note.kind === 'mark' ? (
            <MarkShape
              figure={note}
              number={markNumber(notes.all, note.id)}
              look={note.id === chosen ? 'chosen' : undefined}
            />
          ) : (
            <InkLines sketch={note.sketch} />
          )}
        </div>
      ))}
      {wet && pen && <InkLines sketch={[{ colour: pen, points: wet }]} />}
    </div>
  );
}

/** It lies over the new drawing, in the same place, so that the two can be flipped. */
function OldDrawing({
  lotKey,
  note,
  frame,
}: {
  lotKey: string;
  note: ShownNote;
  frame: number;
}): ReactElement {
  const own = frame + (note.frame ?? 0) - (note.span?.first ?? 0);
  const query = { take: note.take, frame: String(own) };
  const label = `Frame ${own + note.first_number} of ${note.take}`;
  return (
    <>
      <img className="note-old" src={lotApi.still.$url({ param: { lot: lotKey }, query }).href} alt={label} />
      <bdi className="note-old-name figures" aria-hidden>
        {label}
      </bdi>
    </>
  );
}

/** The number beside a critic's pin, on the picture and in the list. */
export function markNumber(all: Notebook['all'], id: string): number {
  return all.filter(({ kind }) => kind === 'mark').findIndex((note) => note.id === id) + 1;
}

export function noteShortcuts(notes: Notebook, { take, frame, seek }: KeyedTake): Shortcut[] {
  const go = (way: 1 | -1): void => {
    const open = notes.on(take).filter(({ state, span }) => state === 'open' && span);
    const inOrder = way === 1 ? open : open.toReversed();
    const next = inOrder.find(({ span }) => way * ((span?.first ?? 0) - frame()) > 0) ?? inOrder[0];
    if (!next?.span) return;
    notes.choose(next);
    seek(next.span.first);
  };
  return [
    { does: 'Previous or next open note', keys: { ';': () => go(-1), "'": () => go(1) } },
    {
      does: 'Flip to the old drawing that a note was made on, and back',
      keys: { B: () => notes.setOverlay(notes.overlay === 'old' ? 'lines' : 'old') },
    },
  ];
}
