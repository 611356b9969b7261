// From a path that a user gave to the files that it means.

import type { Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, sep } from 'node:path';
import { IMAGE_FORMATS, isImageName, isMovieName, isWorkingFile } from '../../../common/media-formats.ts';
import { isSheetName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import {
  candidatesAmong,
  FRAME_FOLDERS_DEEP,
  groupSequences,
  isNumberedGroup,
  type NumberedName,
  span,
} from '../../../common/sequences.ts';
import { counted, firstFew } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { checkFrames, type Media } from '../clip.ts';
import { animatedFormat } from '../images/read-header.ts';
import { isUnzipped, throughZips } from './zips.ts';

export interface FoundMedia extends Media {
  /** A sequence's own number for each file. */
  numbers: number[];
  warnings: string[];
}

interface FolderMedia {
  movies: string[];
  /** All its images, as sequences and stills. */
  groups: NumberedName[][];
  /** The groups that could be a take. */
  sequences: NumberedName[][];
}

const MAX_FOLDERS = 2000;

export async function findMedia(given: string, work?: Work): Promise<FoundMedia> {
  const path = await throughZips(given, work);
  const stats = await stat(path).catch((error) => {
    if (error.code !== 'ENOENT') throw error;
    throw new Refusal(`${given}: there is no such file or folder. Check the path.`);
  });
  if (stats.isDirectory()) return (await sheetIn(path)) ?? mediaIn(path, work);
  if (!stats.isFile()) throw new Refusal(`${path} is not an ordinary file. Save the media to a file first.`);
  if (stats.size === 0) throw new Refusal(`${path} is empty. Export it again.`);
  if (isImageName(path) && !(await animatedFormat(path))) return sequenceAround(path);
  if (isSheetName(path)) return oneFile('sheet', path);
  return oneFile(extname(path).toLowerCase() === '.json' ? 'vector' : 'movie', path);
}

function oneFile(kind: Media['kind'], path: string): FoundMedia {
  return { kind, files: [path], numbers: [0], warnings: [] };
}

async function sheetIn(folder: string): Promise<FoundMedia | null> {
  const sheets = (await readdir(folder)).filter((name) => isSheetName(name) && !name.startsWith('.')).sort();
  if (sheets.length <= 1) return sheets[0] ? oneFile('sheet', join(folder, sheets[0])) : null;
  throw new Refusal(
    `${folder} holds ${sheets.length} sheets: ${firstFew(sheets)}. Give the one you mean.${zipHint(folder)}`,
  );
}

/** A PNG or a WebP may be an animation. A sequence is judged by its first file. */
export async function sortMedia(folder: string, names: string[]): Promise<FolderMedia> {
  const movies = names.filter(isMovieName);
  const groups: NumberedName[][] = [];
  for (const group of groupSequences(names.filter(isImageName))) {
    // What cannot be read is refused when it is opened.
    const isAnimated = await animatedFormat(join(folder, group[0]?.name ?? '')).catch(() => null);
    if (isAnimated) movies.push(...group.map(({ name }) => name));
    else groups.push(group);
  }
  const isTake = (group: NumberedName[]): boolean =>
    isWorkingFile(group[0]?.name ?? '') ? group.length > 1 && movies.length === 0 : isNumberedGroup(group);
  return { movies, groups, sequences: candidatesAmong(groups).filter(isTake) };
}

async function mediaIn(folder: string, work?: Work): Promise<FoundMedia> {
  const { movies, groups } = await sortMedia(folder, await fileNames(folder));
  const [only, ...others] = candidatesAmong(groups);
  const isNumbered = isNumberedGroup(only ?? []);
  const leftOut = (why: string, names: string[]): string[] =>
    names.length > 0 ? [`Left out ${why}: ${firstFew(names)}.`] : [];
  const below = isNumbered ? { folders: [], movies } : await mediaBelow(folder);
  const [inner, another] = below.folders;
  if (inner && !another) {
    const found = await findMedia(join(folder, inner), work);
    // A tablet puts a preview beside its folder of frames.
    const warnings = leftOut(`for the frames in ${inner}`, [...groups.map(span), ...below.movies]);
    if (!only || found.files.length > 1) return { ...found, warnings: [...found.warnings, ...warnings] };
  }
  if (!only) {
    const [movie, second] = below.movies;
    if (movie && !second && !inner) return findMedia(join(folder, movie), work);
    throw noChoiceIn(folder, below);
  }
  if (others.length > 0) {
    const what = isNumbered ? 'sequences' : 'images without frame numbers';
    throw new Refusal(
      `${folder} holds ${others.length + 1} ${what}: ${firstFew([only, ...others].map(span))}. Give one file of the one you mean.${zipHint(folder)}`,
    );
  }
  const found = describe(folder, only);
  const strays = groups.filter((group) => group !== only && !isNumberedGroup(group)).map(span);
  return { ...found, warnings: [...found.warnings, ...leftOut('for having no frame number', strays)] };
}

/** Paths from `top`: of the nearest folders within that hold images or a sheet, and of the movies on the way. */
async function mediaBelow(top: string): Promise<{ folders: string[]; movies: string[] }> {
  const found = { folders: [] as string[], movies: [] as string[] };
  const queue = [''];
  for (const path of queue) {
    // Whatever cannot be listed is not worth suggesting.
    const entries = await visibleIn(join(top, path)).catch(() => []);
    const names = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
    const { movies, groups } = await sortMedia(join(top, path), names);
    if (path && (groups.length > 0 || names.some(isSheetName))) {
      found.folders.push(path);
      continue;
    }
    found.movies.push(...movies.map((name) => path + name));
    if (path.split(sep).length > FRAME_FOLDERS_DEEP) continue;
    for (const entry of entries) if (entry.isDirectory()) queue.push(path + entry.name + sep);
    if (queue.length > MAX_FOLDERS)
      throw new Refusal(
        `${top} holds over ${counted(MAX_FOLDERS, 'folder')}. Give the folder of the frames themselves.`,
      );
  }
  return { folders: found.folders.sort(), movies: found.movies.sort() };
}

/** An export often has a folder for each layer or pass, and only the user knows which is meant. */
function noChoiceIn(folder: string, { folders, movies }: { folders: string[]; movies: string[] }): Refusal {
  if (folders.length > 0)
    return new Refusal(
      `${folder} holds no images itself, but there are some in ${firstFew(folders)}. Give the folder you mean.${zipHint(folder)}`,
    );
  return new Refusal(
    movies.length > 0
      ? `${folder} holds ${movies.length} movies: ${firstFew(movies)}. Give the one you mean.${zipHint(folder)}`
      : `${folder} holds no images in ${IMAGE_FORMATS}. Give the folder of the frames themselves, or a movie.`,
  );
}

/** A path can lead into a zip, but a page's file picker cannot. */
function zipHint(folder: string): string {
  return isUnzipped(folder) ? ' To choose in the studio, unzip it first.' : '';
}

async function sequenceAround(path: string): Promise<FoundMedia> {
  const [folder, name] = [dirname(path), basename(path)];
  const groups = /\d/.test(name) ? groupSequences((await fileNames(folder)).filter(isImageName)) : [];
  const groupWith = (matches: (other: string) => boolean): NumberedName[] | undefined =>
    groups.find((group) => group.some((file) => matches(file.name)));
  // Some disks open a file under any spelling of its name.
  const folded = (text: string): string => text.normalize().toLowerCase();
  return describe(folder, groupWith((other) => folded(other) === folded(name)) ?? [{ name, number: null }]);
}

/** Hidden files are no frames: macOS leaves a `._` twin beside each file on a shared disk. */
async function visibleIn(folder: string): Promise<Dirent[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries.filter(
    (entry) =>
      !entry.name.startsWith('.') && (entry.isFile() || entry.isSymbolicLink() || entry.isDirectory()),
  );
}

async function fileNames(folder: string): Promise<string[]> {
  return (await visibleIn(folder)).filter((entry) => !entry.isDirectory()).map(({ name }) => name);
}

function describe(folder: string, group: NumberedName[]): FoundMedia {
  const twin = group.findIndex(
    ({ number, letter }, at) => number === group[at + 1]?.number && letter === group[at + 1]?.letter,
  );
  if (twin >= 0) {
    throw new Refusal(
      `${folder}: ${group[twin]?.name} and ${group[twin + 1]?.name} have the same frame number. Remove one.`,
    );
  }
  // Each inbetween takes a frame, and moves the rest on. A lone image's digits are as likely a date as a number.
  let added = 0;
  const numbers = group.map(({ number }, at) => {
    if (number === group[at - 1]?.number) added++;
    return group.length > 1 ? Number(number) + added : 0;
  });
  checkFrames(`${folder}: ${span(group)}`, Number(numbers.at(-1)) - Number(numbers[0]) + 1);
  const inbetweens = group.flatMap(({ number, letter }) => (letter ? number + letter : []));
  const warnings =
    inbetweens.length > 0
      ? [
          `Each lettered inbetween (${firstFew(inbetweens)}) takes one frame, so later frames are numbered higher than their files.`,
        ]
      : [];
  return { kind: 'sequence', files: group.map(({ name }) => join(folder, name)), numbers, warnings };
}
