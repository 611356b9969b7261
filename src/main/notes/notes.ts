// Adding, answering and closing notes.

import type { Requests } from '../../common/formats/requests.ts';
import type { LotView } from '../../common/lot.ts';
import { personKey } from '../../common/names.ts';
import type { NoteView } from '../../common/notes.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { Inspection, viewLot } from '../catalog/index.ts';
import { addReply, type Lot, lockNotes, readPeople, requireTake, saveNote } from '../lots/index.ts';
import { sha256 } from '../system/index.ts';

export interface NewNote {
  take: string;
  /** By the numbers that the player shows. With none, the note is on the whole take. */
  frames?: { first: number; last: number };
  text: string;
  by?: string;
}

const LONGEST = 4000;
const SHORTEST_ID = 4;

export async function readNotes(lot: Lot): Promise<Pick<LotView, 'id' | 'takes' | 'notes' | 'problems'>> {
  const { id, takes, notes, problems } = await viewLot(new Inspection(lot));
  return { id, takes, notes, problems };
}

/** Its id comes from what it says, so a script that is run again adds nothing. */
export async function addNote(lot: Lot, { frames, ...request }: NewNote, work?: Work): Promise<NoteView> {
  const text = checkWords(request.text);
  if (text === '') throw new Refusal('The note is blank. Say what should change.');
  const by = checkName(request.by);
  const take = await requireTake(lot, request.take);
  const { clip } = await take.open(work);
  const [lowest, highest] = [clip.firstNumber, clip.firstNumber + clip.frames - 1];
  const stray = frames && [frames.first, frames.last].find((number) => number < lowest || number > highest);
  if (stray !== undefined)
    throw new Refusal(`"${take.name}" has no frame ${stray}. Its frames are ${lowest} to ${highest}.`);
  const place = {
    take: take.name,
    frame: frames ? frames.first - lowest : null,
    last_frame: frames ? frames.last - lowest : null,
  };
  const id = sha256(JSON.stringify([place, text, by])).replace(
    /^(.{8})(.{4})(.{4})(.{4})(.{12}).*/,
    '$1-$2-$3-$4-$5',
  );
  const known = (await readNotes(lot)).notes.find((note) => note.id === id);
  if (known) return known;
  await saveNote(lot, id, { ...place, text, sketch: [] }, by);
  return requireNote(lot, (await readNotes(lot)).notes, id);
}

/** Replies to notes, changes their state, or both. Sending the same again changes nothing. */
export async function answerNotes(
  given: Lot,
  { notes: ids, state, ...request }: Requests['noteReply'],
  named?: string,
): Promise<NoteView[]> {
  const text = checkWords(request.text ?? '');
  if (text === '' && !state) throw new Refusal('The reply is blank. Type it first.');
  const by = checkName(named);
  const { user, is_user_named } = await readPeople();
  const author = by ?? (is_user_named ? user : '');
  return lockNotes(given, async (lot) => {
    const { takes, notes } = await readNotes(lot);
    const chosen = new Set(ids.map((id) => requireNote(lot, notes, id)));
    const take =
      request.take === undefined ? takes.at(-1)?.name : (await requireTake(lot, request.take)).name;
    for (const { id, replies, state: now } of chosen) {
      const last = replies.at(-1);
      const isChange = state !== undefined && state !== now;
      const isSaid = text === '' || (last?.text === text && last.author === author);
      if (isChange || !isSaid)
        await addReply(
          lot,
          { note: id, number: replies.length + 1, text, ...(isChange && { state }), take },
          by,
        );
    }
    const after = (await readNotes(lot)).notes;
    return [...chosen].map(({ id }) => requireNote(lot, after, id));
  });
}

/** The start of an id will do, as long as it fits one note. */
function requireNote(lot: Lot, notes: NoteView[], typed: string): NoteView {
  const start = typed.trim().toLowerCase();
  const fitting = start.length < SHORTEST_ID ? [] : notes.filter(({ id }) => id.startsWith(start));
  const note = fitting.length === 1 ? fitting[0] : fitting.find(({ id }) => id === start);
  if (note) return note;
  throw new Refusal(
    fitting.length > 1
      ? `${fitting.length} notes have an id that starts with "${typed}". Give more of it.`
      : `${lot.path} has no note "${typed}". It may have been deleted.`,
  );
}

function checkWords(typed: string): string {
  const text = typed.replaceAll(/\r\n?/g, '\n').trim();
  if (text.length <= LONGEST) return text;
  throw new Refusal(
    `That is ${text.length} characters, and a note or reply holds ${LONGEST}. Split it in two.`,
  );
}

function checkName(name: string | undefined): string | undefined {
  if (name !== undefined && personKey(name) === '')
    throw new Refusal('The name is blank. Give the one that should sign this.');
  return name?.trim();
}
