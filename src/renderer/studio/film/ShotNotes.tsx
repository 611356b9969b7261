// The notes of the shot that is on the film's screen.
import { type ReactElement, useEffect, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { filmFrameOf, ownFrameAt } from '../../../common/film.ts';
import type { LotPageView } from '../../../common/lot.ts';
import { clamp } from '../../../common/statistics.ts';
import { type Store, useField } from '../../player/index.ts';
import { navigate, withQuery } from '../client/index.ts';
import { type Notebook, NoteList, NotePad, useNotes } from '../notes/index.ts';
import { useShotLot } from './queries.ts';
import { type Projection, takeShown } from './useProjection.ts';

/** How the screen gets the notebook, which comes and goes with the shot's lot while the player must stay. */
export type NoteDesk = Store<{ notes: Notebook | null }>;

interface ShotNotesProps {
  projection: Projection;
  noteDesk: NoteDesk;
}

export function ShotNotes({ projection, noteDesk }: ShotNotesProps): ReactElement | null {
  const { shot, index, programme } = projection;
  const lot = useShotLot(shot.lot?.key);
  // So that the next shot's notes are there on its first frame.
  useShotLot(programme.shots[index + 1]?.lot?.key);
  return lot ? <LotNotes projection={projection} noteDesk={noteDesk} lot={lot} /> : null;
}

function LotNotes({ projection, noteDesk, lot }: ShotNotesProps & { lot: LotPageView }): ReactElement | null {
  const { shot, controls, setHeld } = projection;
  const take = takeShown(shot);
  const notes = useNotes(lot, take);
  useLayoutEffect(() => {
    noteDesk.set({ notes });
    return () => noteDesk.set({ notes: null });
  });
  const [isTyping, setTyping] = useState(false);
  const isPaused = useField(controls.playback, 'direction') === 0;
  const isHere = take !== undefined && lot.key === shot.lot?.key;
  useEffect(() => setHeld(isHere && isTyping && isPaused), [setHeld, isHere, isTyping, isPaused]);
  if (!isHere) return null;
  const openInLot = (name: string, frame: number | null): void =>
    navigate(withQuery(`/lots/${lot.key}`, { new: name, frame, panel: 'notes' }));
  return (
    <>
      {!lot.bag && <Pad projection={projection} notes={notes} take={take} onTyping={setTyping} />}
      <NoteList
        key={lot.key}
        notes={notes}
        take={take}
        onGo={({ span }) => span && !seekOwn(projection, span.first) && openInLot(take, span.first)}
        onLeave={(note) => openInLot(note.take, note.frame)}
      />
    </>
  );
}

interface PadProps {
  projection: Projection;
  notes: Notebook;
  take: string;
  onTyping: (isTyping: boolean) => void;
}

/** Apart from the list, which need not be drawn again on every frame. */
function Pad({ projection, ...pad }: PadProps): ReactElement {
  return <NotePad {...pad} frame={useShotFrame(projection)} controls={projection.controls} />;
}

/** The shot's own frame that is on the screen. */
export function useShotFrame({ shot, programme, controls: { playback } }: Projection): number {
  return useSyncExternalStore(playback.subscribe, () => {
    const frame = playback.state.presented?.frame ?? playback.state.frame;
    return ownFrameAt(shot, programme.fps, clamp(frame, shot.start, shot.start + shot.frames - 1));
  });
}

/** Pauses on one of the shot's own frames. Says whether the trim has left it in. */
export function seekOwn({ shot, programme, controls }: Projection, own: number): boolean {
  const frame = filmFrameOf(shot, programme.fps, own);
  if (frame !== null) controls.playback.seek(frame);
  return frame !== null;
}
