// Changes to a film's order and trims. Each can be repeated, and the last can be undone.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { FilmEntry, FilmRecord, Trim } from '../../common/formats/film.ts';
import { FILM_FILE, isSameFolderName } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { firstFew } from '../../common/words.ts';
import { findLots } from '../catalog/index.ts';
import { formatJson, oneAtATime, replaceFile, unlessMissing, unlessRefused } from '../system/index.ts';
import {
  filmFolder,
  idsOf,
  NO_RECORD,
  ownFilmFile,
  readFilmRecord,
  shotName,
  withEveryLot,
} from './record.ts';

const BEFORE = 'before.json';

/** Puts a shot before another or, with none named, last. A lot that was left out comes back. */
export function moveShot(folder: string, id: string, before: string | null): Promise<void> {
  return editFilm(folder, (record) => {
    const { shots, left_out = [] } = record;
    const returning = left_out.find((name) => isSameFolderName(name, id));
    const moved =
      returning === undefined
        ? findEntry(shots, id)
        : (shots.find(({ lot }) => lot === returning) ?? { lot: returning });
    const next = before === null ? undefined : findEntry(shots, before);
    if (next === moved) return record;
    const others = shots.filter((each) => each !== moved);
    return {
      ...record,
      shots: others.toSpliced(next ? others.indexOf(next) : others.length, 0, moved),
      left_out: left_out.filter((name) => name !== returning),
    };
  });
}

/** With no trim, the shot is as long as whatever it shows. */
export function trimShot(folder: string, id: string, trim: Trim | null): Promise<void> {
  return editFilm(folder, (record) => {
    const entry = findEntry(record.shots, id);
    const shots = record.shots.map((each) =>
      each === entry ? { lot: each.lot, trim: trim ?? undefined } : each,
    );
    return { ...record, shots };
  });
}

/** Takes a gap, or every use of a lot, out of the film. The lot itself stays, and so do its trims, for when it comes back. */
export function leaveOutShot(folder: string, id: string): Promise<void> {
  return editFilm(folder, (record) => {
    const { shots, left_out = [] } = record;
    if (left_out.some((name) => isSameFolderName(name, id))) return record;
    const entry = findEntry(shots, id);
    const { lot } = entry;
    if (lot === null) return { ...record, shots: shots.filter((each) => each !== entry) };
    const kept = shots.filter((each) => each.lot !== lot || each.trim);
    return { ...record, shots: kept, left_out: [...left_out, lot] };
  });
}

/** Every lot, whole, in natural order. */
export function resetFilm(folder: string): Promise<void> {
  return replaceFilm(folder, async () => NO_RECORD);
}

/** Brings back the film as it was before its last change on this computer. */
export async function undoFilmChange(given: string): Promise<void> {
  const folder = await filmFolder(given);
  await oneAtATime(join(folder, FILM_FILE), async () => {
    const before = await unlessMissing(readFile(ownFilmFile(folder, BEFORE)));
    if (!before)
      throw new Refusal(`The film in ${given} has not been changed here, so there is nothing to undo.`);
    await replaceFile(join(folder, FILM_FILE), before);
  });
}

/** Keeps a renamed lot's place and trims. */
export function followRename(from: string, to: string): Promise<void> {
  return followLot(from, (entry, folder) => ({ ...entry, lot: shotName(folder, to) }));
}

/** Keeps a removed lot's place, for when it is put back. */
export function followRemoval(lot: string, isRemoved: boolean): Promise<void> {
  return followLot(lot, (entry) => ({ ...entry, was_removed: isRemoved || undefined }));
}

/** Changes each mention of a lot, in the film of any folder that can see it. */
async function followLot(
  lot: string,
  change: (entry: FilmEntry, folder: string) => FilmEntry,
): Promise<void> {
  for (const folder of new Set([dirname(lot), dirname(dirname(lot))])) {
    const path = join(folder, FILM_FILE);
    if (!existsSync(path)) continue;
    const follow = (entry: FilmEntry): FilmEntry =>
      entry.lot === shotName(folder, lot) ? change(entry, folder) : entry;
    await oneAtATime(path, async () => {
      const record = await unlessRefused(readFilmRecord(folder));
      if (!record) return;
      const left_out = record.left_out?.map((name) => follow({ lot: name }).lot);
      const text = formatJson({ ...record, shots: record.shots.map(follow), left_out });
      if (text !== formatJson(record)) await replaceFile(path, text);
    });
  }
}

/** Reads nothing of the old record, which may be past reading. */
export async function replaceFilm(
  given: string,
  make: (folder: string) => Promise<FilmRecord>,
): Promise<void> {
  const folder = await filmFolder(given);
  const path = join(folder, FILM_FILE);
  await oneAtATime(path, async () => {
    const before = (await unlessMissing(readFile(path))) ?? formatJson(NO_RECORD);
    const { left_out, ...record } = await make(folder);
    const after = formatJson({ ...record, left_out: left_out?.length ? left_out : undefined });
    if (after === before.toString()) return;
    await replaceFile(path, after);
    await replaceFile(ownFilmFile(folder, BEFORE), before);
  });
}

/** `change` sees a record that names every lot. */
function editFilm(given: string, change: (record: FilmRecord) => FilmRecord): Promise<void> {
  return replaceFilm(given, async (folder) => {
    const record = await readFilmRecord(folder);
    const names = (await findLots(folder)).map((lot) => shotName(folder, lot));
    return change(withEveryLot(record, names));
  });
}

function findEntry(entries: FilmEntry[], id: string): FilmEntry {
  return entries[indexOfShot(idsOf(entries), id)] as FilmEntry;
}

/** Finds a shot by its id as people type it. */
export function indexOfShot(ids: string[], typed: string): number {
  const id = typed.replaceAll('\\', '/').replace(/\/$/, '');
  const index = ids.includes(id) ? ids.indexOf(id) : ids.findIndex((each) => isSameFolderName(each, id));
  if (index >= 0) return index;
  const has = ids.length > 0 ? `It has ${firstFew(ids.map((each) => `"${each}"`))}.` : 'Make a lot first.';
  throw new Refusal(`The film has no shot named "${typed}". ${has}`);
}
