// A lot's one list of notes: what the team typed or drew, and what critics found once their round had ended.

import type { Sketch } from './formats/note.ts';
import type { NoteReply, NoteState } from './formats/note-reply.ts';
import type { FrameSpan } from './formats/placed-mark.ts';
import type { StoredMedia } from './formats/take.ts';
import type { Point } from './geometry.ts';
import { personKey } from './names.ts';
import { describeFrames } from './review/index.ts';

export type NoteAnswer = Omit<NoteReply, 'format_version' | 'note' | 'number'> & { id: string };

/** A note as it was made, before anyone answered. */
export interface NoteBody {
  id: string;
  /** A gap is a critic's words about the whole take, and a mark their pin or sketch. Neither can be edited. */
  kind: 'note' | 'gap' | 'mark';
  take: string;
  /** The take's own, from 0. Both are null for a note on the whole take, and equal for one on a single frame. */
  frame: number | null;
  last_frame: number | null;
  text: string;
  /** What a critic suggests doing about a gap. */
  repair: string | null;
  sketch: Sketch;
  /** A critic's pin, or the two ends of an arrow. */
  at?: Point;
  to?: Point;
  /** Of a mark: what it points at, and every run of frames that it covers. */
  summary?: string;
  spans?: FrameSpan[];
  /** Empty where it is unsigned. */
  author: string;
  round: string | null;
  /** The one that a mark is in. */
  verdict?: string;
  /** Empty for another tool's gap, which has no date. */
  changed_at: string;
}

export interface NoteView extends NoteBody {
  /** The number by which the animator knows its take's frame 0. */
  first_number: number;
  state: NoteState;
  /** Oldest first. */
  replies: NoteAnswer[];
}

/** A note as it appears on one take, which may be later than its own. */
export interface ShownNote extends NoteView {
  /** In the frames of the take that it appears on. */
  span: FrameSpan | null;
  is_carried: boolean;
}

export interface NotedTake {
  name: string;
  stored: Pick<StoredMedia, 'kind' | 'frames' | 'first_number'> | null;
}

export interface NotedLot {
  /** Oldest first. */
  takes: NotedTake[];
  notes: NoteView[];
}

/** One lot's part of a folder's notes. */
export interface LotNotes {
  notes: NoteView[];
  key: string;
  name: string;
  title: string;
}

export const NOTE_STATES: Record<NoteState, string> = { open: 'Open', done: 'Done', wont_fix: "Won't fix" };

export function countOpenNotes(notes: Pick<NoteView, 'state'>[]): number {
  return notes.filter(({ state }) => state === 'open').length;
}

/** Whether critics found gaps in a take, and every one has been closed since. */
export function areGapsClosed({ notes }: NotedLot, take: string | null | undefined): boolean {
  const gaps = notes.filter((note) => note.kind === 'gap' && note.take === take);
  return gaps.length > 0 && countOpenNotes(gaps) === 0;
}

export function stateAfter(replies: Pick<NoteAnswer, 'state'>[]): NoteState | undefined {
  return replies.findLast(({ state }) => state)?.state;
}

/** A take's own notes, and the open ones of every earlier take, in the order of their frames. */
export function notesOnTake({ takes, notes }: NotedLot, name: string): ShownNote[] {
  const at = takes.findIndex((take) => take.name === name);
  const earlier = new Map(takes.slice(0, Math.max(at, 0)).map((take) => [take.name, take]));
  return notes
    .filter(({ take, state }) => take === name || (state === 'open' && earlier.has(take)))
    .map((note) => ({
      ...note,
      span: spanOn(note, earlier.get(note.take), takes[at]),
      is_carried: note.take !== name,
    }))
    .sort((a, b) => (a.span?.first ?? -1) - (b.span?.first ?? -1));
}

/** A frame that the later take does not reach becomes its nearest, so that no note is lost from sight. */
function spanOn({ frame, last_frame }: NoteBody, from?: NotedTake, to?: NotedTake): FrameSpan | null {
  if (frame === null) return null;
  const span = { first: frame, last: last_frame ?? frame };
  if (!from?.stored || !to?.stored) return span;
  const [old, now] = [from.stored, to.stored];
  // Numbered images keep their numbers when a shot's head is cut or extended. A movie has none to keep.
  const shift = old.first_number - now.first_number;
  const areNumberedAlike =
    old.kind === 'sequence' && now.kind === 'sequence' && shift < now.frames && -shift < old.frames;
  const move = (own: number): number =>
    Math.min(Math.max(own + (areNumberedAlike ? shift : 0), 0), now.frames - 1);
  return { first: move(span.first), last: move(span.last) };
}

/** "Frame 12", "Frames 3–9" or "All frames", in its own take's numbers. */
export function noteFrames({ frame, last_frame, spans, first_number }: NoteView): string {
  if (frame === null) return 'All frames';
  return describeFrames({ spans: spans ?? [{ first: frame, last: last_frame ?? frame }], first_number });
}

export function isOnFrame({ span, spans, is_carried }: ShownNote, frame: number): boolean {
  const runs = (!is_carried && spans) || (span ? [span] : []);
  return runs.some(({ first, last }) => frame >= first && frame <= last);
}

export interface NoteFilter {
  /** "closed" is done or won't fix. */
  state?: NoteState | 'closed' | 'all';
  by?: string;
  from?: 'team' | 'critics';
  /** Each must be in the note or its replies. */
  words?: string;
}

export function fitsFilter(note: NoteView, { state = 'open', by, from, words = '' }: NoteFilter): boolean {
  const said = personKey([note.text, note.repair, ...note.replies.map(({ text }) => text)].join(' '));
  return (
    [note.state, 'all', note.state !== 'open' && 'closed'].includes(state) &&
    (!by || signedBy(note).split(', ').concat(signedBy(note)).map(personKey).includes(personKey(by))) &&
    from !== (note.kind === 'note' ? 'critics' : 'team') &&
    words.split(/\s+/).every((word) => said.includes(personKey(word)))
  );
}

export function signedBy({ author }: { author: string }): string {
  return author || 'Unsigned';
}

/** Its words, or what it is where it has none. */
export function noteWords({ text, summary }: NoteBody): string {
  return text.trim() || (summary ?? 'A draw-over');
}

/** "lead marked it done in v3: The foot is planted now." */
export function describeAnswer({ author, state, take, text }: NoteAnswer): string {
  const deeds = { open: 'opened it again', done: 'marked it done', wont_fix: 'chose not to fix it' };
  const where = state === 'done' && take ? ` in ${take}` : '';
  const who = state ? `${author || 'Someone'} ${deeds[state]}${where}` : signedBy({ author });
  return text ? `${who}: ${text}` : `${who}.`;
}
