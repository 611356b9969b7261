// Draw-over notes. Each is a file of its own, so that two people's notes merge in git.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import noteSchema from '../../../../schemas/note.schema.json' with { type: 'json' };
import type { Note } from '../../../common/formats/note.ts';
import type { Requests } from '../../../common/formats/requests.ts';
import type { NoteView } from '../../../common/lot.ts';
import { mergeNote } from '../../../common/merge.ts';
import { Refusal } from '../../../common/refusal.ts';
import { checker, oneAtATime, refuseWriteInBag, replaceFile } from '../../system/index.ts';
import { lotFile, namesIn, readRecord } from '../files.ts';
import type { Lot } from '../lot.ts';
import { readPeople } from '../settings.ts';
import { requireTake } from './known-takes.ts';

const NOTES = 'notes';
const NOTE_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

const checkNote = checker<Note>(noteSchema);

export async function noteIds(lot: Lot): Promise<string[]> {
  const names = await namesIn(lot, NOTES);
  return names.map((name) => name.replace(/\.json$/, '')).filter((id) => NOTE_ID.test(id));
}

export async function readNote(lot: Lot, id: string): Promise<NoteView | null> {
  const note = await readRecord(lot, `${NOTES}/${id}.json`, checkNote);
  return note && { id, ...note.record };
}

/** A note with neither words nor lines is removed. */
export async function saveNote(lot: Lot, id: string, { base, ...mine }: Requests['note']): Promise<void> {
  if (!NOTE_ID.test(id)) throw new Refusal("A note's id is a UUID in lower case.");
  const path = await lotFile(lot, `${NOTES}/${id}.json`);
  refuseWriteInBag(path);
  await oneAtATime(join(lot.path, NOTES), async () => {
    const stored = await readNote(lot, id);
    const { text, sketch } = base ? mergeNote(base, mine, stored ?? { text: '', sketch: [] }) : mine;
    if (text.trim() === '' && sketch.length === 0) return rm(path, { force: true });
    const note: Note = {
      format_version: 1,
      take: (await requireTake(lot, mine.take)).name,
      frame: mine.frame,
      text,
      sketch,
      author: stored?.author ?? (await readPeople()).user,
      changed_at: new Date().toISOString(),
    };
    checkNote(note, 'The note, joined with what another tab added to it');
    // On one line, since a sketch has thousands of points.
    await replaceFile(path, `${JSON.stringify(note)}\n`);
  });
}
