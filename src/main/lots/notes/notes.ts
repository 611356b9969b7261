// Notes and their replies. Each is a file of its own, so that two people's merge in git.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import noteSchema from '../../../../schemas/note.schema.json' with { type: 'json' };
import replySchema from '../../../../schemas/note-reply.schema.json' with { type: 'json' };
import type { Note } from '../../../common/formats/note.ts';
import type { NoteReply } from '../../../common/formats/note-reply.ts';
import type { Requests } from '../../../common/formats/requests.ts';
import { mergeNote } from '../../../common/merge.ts';
import type { NoteAnswer, NoteBody } from '../../../common/notes.ts';
import { Refusal } from '../../../common/refusal.ts';
import { checker, formatJson, refuseWriteInBag, unlessRefused } from '../../system/index.ts';
import { lockLot, lotFile, namesIn, readRecord, removeFile, saveFile } from '../files.ts';
import type { Lot } from '../lot.ts';
import { signatureFor } from '../settings.ts';
import { requireTake } from '../takes/known-takes.ts';

export type StoredReply = NoteAnswer & Pick<NoteReply, 'note' | 'number'>;

const NOTES = 'notes';
const REPLIES = `${NOTES}/replies`;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

const checkNote = checker<Note>(noteSchema);
const checkReply = checker<NoteReply>(replySchema);

export const noteIds = (lot: Lot): Promise<string[]> => idsIn(lot, NOTES);
export const replyIds = (lot: Lot): Promise<string[]> => idsIn(lot, REPLIES);

export async function readNote(lot: Lot, id: string): Promise<NoteBody | null> {
  const stored = await readRecord(lot, `${NOTES}/${id}.json`, checkNote);
  if (!stored) return null;
  const { format_version: _, last_frame, ...note } = stored.record;
  return { id, kind: 'note', ...note, last_frame: last_frame ?? note.frame, repair: null, round: null };
}

export async function readReply(lot: Lot, id: string): Promise<StoredReply | null> {
  const stored = await readRecord(lot, `${REPLIES}/${id}.json`, checkReply);
  if (!stored) return null;
  const { format_version: _, ...reply } = stored.record;
  return { id, ...reply };
}

/** The files of a take's notes and of their replies. */
export async function noteFilesOf(lot: Lot, take: string): Promise<string[]> {
  const notes = await Promise.all((await noteIds(lot)).map((id) => unlessRefused(readNote(lot, id))));
  const replies = await Promise.all((await replyIds(lot)).map((id) => unlessRefused(readReply(lot, id))));
  const own = notes.flatMap((note) => (note?.take === take ? note.id : []));
  return [
    ...replies.flatMap((reply) => (reply && own.includes(reply.note) ? `${REPLIES}/${reply.id}.json` : [])),
    ...own.map((id) => `${NOTES}/${id}.json`),
  ];
}

export function lockNotes<T>(lot: Lot, change: (lot: Lot) => Promise<T>): Promise<T> {
  refuseWriteInBag(join(lot.path, NOTES));
  return lockLot(lot, change, join(lot.path, NOTES));
}

/** A note with neither words nor lines is removed. Its replies stay, in case that is undone. */
export async function saveNote(
  given: Lot,
  id: string,
  { base, ...mine }: Requests['note'],
  by?: string,
): Promise<void> {
  if (!UUID.test(id)) throw new Refusal("A note's id is a UUID in lower case.");
  const file = `${NOTES}/${id}.json`;
  await lockNotes(given, async (lot) => {
    const stored = await readNote(lot, id);
    const { text, sketch } = base ? mergeNote(base, mine, stored ?? { text: '', sketch: [] }) : mine;
    if (text.trim() === '' && sketch.length === 0) return removeFile(lot, file);
    const { frame, last_frame = stored?.last_frame } = mine;
    const note: Note = {
      format_version: 1,
      take: (await requireTake(lot, mine.take)).name,
      frame,
      ...(frame !== null && last_frame && last_frame > frame && { last_frame }),
      text,
      sketch,
      author: stored?.author ?? by ?? (await signatureFor(await lotFile(lot, file))),
      changed_at: new Date().toISOString(),
    };
    checkNote(note, 'The note, joined with what another tab added to it');
    // On one line, since a sketch has thousands of points.
    await saveFile(lot, file, `${JSON.stringify(note)}\n`);
  });
}

export async function addReply(
  lot: Lot,
  reply: Omit<NoteReply, 'format_version' | 'author' | 'sent_at'>,
  by?: string,
): Promise<void> {
  const file = `${REPLIES}/${randomUUID()}.json`;
  const author = by ?? (await signatureFor(await lotFile(lot, file)));
  const record: NoteReply = { format_version: 1, ...reply, author, sent_at: new Date().toISOString() };
  await saveFile(lot, file, formatJson(record));
}

async function idsIn(lot: Lot, folder: string): Promise<string[]> {
  const names = await namesIn(lot, folder);
  return names.map((name) => name.replace(/\.json$/, '')).filter((id) => UUID.test(id));
}
