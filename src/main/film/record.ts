// film.json: the order and the trims that someone has chosen for a folder's lots.
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, join, posix } from 'node:path';
import filmSchema from '../../../schemas/film.schema.json' with { type: 'json' };
import type { FilmEntry, FilmRecord } from '../../common/formats/film.ts';
import { FILM_FILE, SOUNDTRACK_FILE } from '../../common/names.ts';
import { asLot, ITEM_FILE, type Lot, readSoundtrack, type Soundtrack } from '../lots/index.ts';
import {
  checker,
  homePath,
  isBag,
  PAYLOAD,
  portablePath,
  readJson,
  refuseFileForFolder,
  sha256,
  stampOf,
  unlessMissing,
} from '../system/index.ts';

export const NO_RECORD: FilmRecord = { format_version: 1, shots: [] };

const checkFilm = checker<FilmRecord>(filmSchema);

/** Where a folder's film.json is, or would be. */
export async function filmFolder(given: string): Promise<string> {
  refuseFileForFolder(given);
  const folder = await realpath(given);
  return isBag(folder) ? join(folder, PAYLOAD) : folder;
}

export async function readFilmRecord(folder: string): Promise<FilmRecord> {
  return (await unlessMissing(readJson(join(folder, FILM_FILE), checkFilm))) ?? NO_RECORD;
}

/** A file about a film that belongs to this user, and so is not kept in its folder. */
export function ownFilmFile(folder: string, name: string): string {
  return homePath('films', sha256(folder).slice(0, 24), name);
}

/** A film keeps its sound in the files that a lot would. Null for a folder that is a lot, where they are the lot's. */
export async function filmAsLot(given: string): Promise<Lot | null> {
  const folder = await filmFolder(given);
  return existsSync(join(folder, ITEM_FILE))
    ? null
    : asLot(folder, { format_version: 1, title: basename(folder) });
}

export async function readFilmTrack(folder: string): Promise<Soundtrack | null> {
  const film = await filmAsLot(folder);
  return film && readSoundtrack(film);
}

/** Changes whenever one of the film's own files does. Its lots have the catalogue's version. */
export async function filmStamp(given: string): Promise<string> {
  const folder = await filmFolder(given);
  return stampOf([join(folder, FILM_FILE), join(folder, SOUNDTRACK_FILE), ownFilmFile(folder, 'seen.json')]);
}

/** What a film calls a lot. */
export function shotName(folder: string, lot: string): string {
  return (portablePath(folder, lot) || basename(lot)).normalize();
}

/** The record with its names as the lots spell them, followed by each lot that it does not know. */
export function withEveryLot(record: FilmRecord, names: string[]): FilmRecord {
  const plain = (name: string): string =>
    posix.join(name.trim().replaceAll('\\', '/'), '.').normalize().toLowerCase();
  const spellings = new Map([
    ...names.map((name) => [plain(name), name] as const),
    ...names.map((name) => [name, name] as const),
  ]);
  const spelt = (name: string): string => spellings.get(name) ?? spellings.get(plain(name)) ?? name;
  const shots = record.shots.map((entry) => ({ ...entry, lot: entry.lot && spelt(entry.lot) }));
  const left_out = record.left_out?.map(spelt) ?? [];
  const known = new Set([...shots.map(({ lot }) => lot), ...left_out]);
  const others = names.filter((name) => !known.has(name)).map((lot) => ({ lot }));
  return { ...record, shots: [...shots, ...others], left_out };
}

/** Tells apart the uses of one lot, and the gaps. */
export function idsOf(entries: FilmEntry[]): string[] {
  const uses = new Map<string | null, number>();
  return entries.map(({ lot }) => {
    const use = (uses.get(lot) ?? 0) + 1;
    uses.set(lot, use);
    return lot !== null && use === 1 ? lot : `${lot ?? 'gap'}#${use}`;
  });
}
