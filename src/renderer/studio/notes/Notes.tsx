// Notes on the lot's page, where two takes may be on the screen.

import { type ReactElement, type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import type { NoteView, ShownNote } from '../../../common/notes.ts';
import { nearestStripFrame, type TakeRole } from '../../../common/strip.ts';
import { type Range, type Shortcut, useField } from '../../player/index.ts';
import { changed, navigate, useQueryParams } from '../client/index.ts';
import { type Desk, seekOwnFrame, takeIn, useOwnFrame } from '../desk/index.ts';
import { NoteInk, noteShortcuts } from './NoteInk.tsx';
import { NoteList } from './NoteList.tsx';
import { NotePad } from './NotePad.tsx';
import type { Notebook } from './useNotes.ts';

interface DeskProps {
  desk: Desk;
  notes: Notebook;
}

interface TakePanel {
  role: TakeRole;
  take: string;
}

/** The new take first. Beside a draft, the only take is in the other panel. */
function panelsOf({ shown }: Desk): TakePanel[] {
  return (['after', 'before'] as const).flatMap((role) => {
    const take = shown && takeIn(shown, role);
    return take ? { role, take } : [];
  });
}

export function Notes({ desk, notes, children }: DeskProps & { children?: ReactNode }): ReactElement {
  const [main] = panelsOf(desk);
  const show = ({ role, take }: TakePanel, frame: number | null): void => {
    const { shown, controls } = desk;
    notes.takeUp(take);
    // The note may be on an in-between.
    controls.playback.change({ heldKeys: undefined });
    controls.view.set({ role });
    if (shown && frame !== null) seekOwnFrame(controls, shown, role, frame);
  };
  const leave = ({ take, frame }: NoteView): void => {
    const panel = panelsOf(desk).find((each) => each.take === take);
    if (panel) show(panel, frame);
    else navigate(changed({ old: null, new: take, frame }), { replace: true });
  };
  const go = ({ span }: ShownNote): void => main && show(main, span?.first ?? null);

  // A link can name a note. It is followed once the takes are up.
  const linked = useQueryParams().get('note');
  useEffect(() => {
    if (linked === null || desk.isStale) return;
    const note = notes.all.find(({ id }) => id === linked);
    navigate(changed({ note: null }), { replace: true });
    if (!note) return;
    notes.choose(note);
    const place = main && notes.on(main.take).find(({ id }) => id === linked);
    if (place && !panelsOf(desk).some(({ take }) => take === note.take)) go(place);
    else leave(note);
  });
  return (
    <div className="side-scroll">
      {!desk.lot.bag && <Pad desk={desk} notes={notes} />}
      <NoteList notes={notes} take={main?.take ?? desk.pair.after ?? ''} onGo={go} onLeave={leave} />
      {children}
    </div>
  );
}

function Pad({ desk, notes }: DeskProps): ReactElement {
  const { shown, controls } = desk;
  const alone = useSyncExternalStore(controls.view.subscribe, () => {
    const { mode, role } = controls.view.state;
    return mode === 'single' || mode === 'overlay' ? role : null;
  });
  const loop = useField(controls.playback, 'loop');
  // A take that arrives while the user is typing does not get the rest of the sentence.
  const [typingOn, setTypingOn] = useState<string | null>(null);
  const panels = panelsOf(desk);
  const visible = panels.some(({ role }) => role === alone)
    ? panels.filter(({ role }) => role === alone)
    : panels;
  if (typingOn !== null && !panels.some(({ take }) => take === typingOn)) setTypingOn(null);
  const panel =
    panels.find(({ take }) => take === typingOn) ??
    visible.find(({ take }) => take === notes.inHand) ??
    visible.find(({ role }) => role === 'after' || role === alone);
  const frame = useOwnFrame(desk, panel?.role ?? 'after');
  if (desk.isStale && typingOn === null)
    return <p className="quiet">You can type once the take is on the screen.</p>;
  if (!panel) return <p className="quiet">Notes go on takes. Keep or save this one first.</p>;
  const other = visible.find((each) => each !== panel);
  const ownFrames = shown?.strip.exposures[panel.role]?.ownFrames ?? [];
  const [first = 0, last = 0] = loop ? [ownFrames[loop.first], ownFrames[loop.last]] : [];
  return (
    <NotePad
      notes={notes}
      take={panel.take}
      frame={frame}
      controls={controls}
      loop={
        loop && first < last ? { first, last, seek: () => controls.playback.seek(loop.first) } : undefined
      }
      onTyping={(isTyping) => setTypingOn(isTyping ? panel.take : null)}
    >
      {other && (
        <button type="button" className="button plain side-action" onClick={() => notes.takeUp(other.take)}>
          <span>
            Write on <bdi>{other.take}</bdi> instead
          </span>
        </button>
      )}
    </NotePad>
  );
}

export function NoteLayer({ desk, notes, role }: DeskProps & { role: TakeRole }): ReactElement | null {
  const frame = useOwnFrame(desk, role);
  const take = desk.shown && takeIn(desk.shown, role);
  return take ? <NoteInk notes={notes} take={take} frame={frame} controls={desk.controls} /> : null;
}

/** Where the open notes lie on the timeline, and the keys that go between them. */
export function notesOnDesk(desk: Desk, notes: Notebook): { ticks: Range[]; shortcuts: Shortcut[] } {
  const [main] = panelsOf(desk);
  if (!main) return { ticks: [], shortcuts: [] };
  const { playback } = desk.controls;
  const ownFrames = desk.shown?.strip.exposures[main.role]?.ownFrames ?? [];
  const ticks = notes.on(main.take).flatMap(({ state, span }) => {
    if (state !== 'open' || !span) return [];
    const first = nearestStripFrame(ownFrames, span.first);
    return { first, last: Math.max(first, nearestStripFrame(ownFrames, span.last)) };
  });
  const shortcuts = noteShortcuts(notes, {
    take: main.take,
    frame: () => ownFrames[playback.state.frame] ?? 0,
    seek: (frame) => playback.seek(nearestStripFrame(ownFrames, frame)),
  });
  return { ticks, shortcuts };
}
