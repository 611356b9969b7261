// What notes put over a take's picture.

import { type ReactElement, useEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import type { LotView } from '../../../common/lot.ts';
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

interface OldDrawingProps {
  lot: LotView;
  note: ShownNote;
  frame: number;
  isShown: boolean;
  /** Its name goes here, where zooming cannot take it out of sight. */
  panel: Element | null | undefined;
}

/** A scrub through a note's range fetches none of its old drawings. */
const LULL_MS = 300;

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
  const old = isPaused && (carried.find(({ id }) => id === chosen) ?? carried[0]);
  const flippedTo = overlay === 'old' && old && old.take;
  return (
    <div ref={layer} className="note-layer ink-layer" data-drawing={pen !== null}>
      {old && (flippedTo || old.frame !== null) && (
        <OldDrawing
          key={`${old.id} ${frame}`}
          lot={notes.lot}
          note={old}
          frame={frame}
          isShown={Boolean(flippedTo)}
          panel={layer.current?.closest('.player-picture')}
        />
      )}
      {here.map((note) => (
        <div key={note.id} className="ink-layer" data-carried={note.is_carried && note.take !== flippedTo}>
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

/** It lies over the new drawing, so that the two can be flipped, and is fetched before it is asked for. */
function OldDrawing({ lot, note, frame, isShown, panel }: OldDrawingProps): ReactElement | null {
  const [stage, setStage] = useState<'waiting' | 'wanted' | 'loaded' | 'failed'>('waiting');
  useEffect(() => {
    const timer = setTimeout(() => setStage((now) => (now === 'waiting' ? 'wanted' : now)), LULL_MS);
    return () => clearTimeout(timer);
  }, []);
  if (stage === 'waiting' && !isShown) return null;
  const frames = lot.takes.find(({ name }) => name === note.take)?.stored?.frames ?? Infinity;
  const own = Math.min(frame + (note.frame ?? 0) - (note.span?.first ?? 0), frames - 1);
  const url = lotApi.still.$url({ param: { lot: lot.key }, query: { take: note.take, frame: String(own) } });
  const label = `Frame ${own + note.first_number} of ${note.take}`;
  return (
    <>
      <img
        className="note-old"
        src={url.href}
        alt={label}
        fetchPriority="high"
        hidden={!isShown || stage !== 'loaded'}
        onLoad={() => setStage('loaded')}
        onError={() => setStage('failed')}
      />
      {isShown &&
        panel &&
        createPortal(
          <bdi className="note-old-name figures" role="status">
            {stage === 'loaded'
              ? label
              : stage === 'failed'
                ? `${label} cannot be shown`
                : 'Fetching the old drawing…'}
          </bdi>,
          panel,
        )}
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
    { does: ['Previous open note', 'Next open note'], keys: { ';': () => go(-1), "'": () => go(1) } },
    {
      does: 'Flip to the old drawing that a note was made on, and back',
      keys: { B: () => notes.setOverlay(notes.overlay === 'old' ? 'lines' : 'old') },
    },
  ];
}
