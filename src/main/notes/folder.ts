// The notes of every lot in a folder. The film's list asks again at each change, so only changed lots are read again.

import type { RackLot } from '../../common/lot.ts';
import type { LotNotes, NoteView } from '../../common/notes.ts';
import { inspectLot, viewLot } from '../catalog/index.ts';

let lastRead = new Map<string, Promise<NoteView[]>>();

export async function folderNotes(within: string, lots: RackLot[]): Promise<LotNotes[]> {
  const read = new Map<string, Promise<NoteView[]>>();
  const found: LotNotes[] = [];
  for (const { key, name, title, path, notes_stamp } of lots) {
    if (notes_stamp === null) continue;
    const notes =
      lastRead.get(key + notes_stamp) ??
      inspectLot(path, { within })
        .then(viewLot)
        .then((view) => view.notes);
    read.set(key + notes_stamp, notes);
    found.push({ key, name, title, notes: await notes });
  }
  lastRead = read;
  return found;
}
