// From a path that a user gave to the files that it means.

import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { IMAGE_FORMATS, isImageName } from '../../../common/media-formats.ts';
import { isSheetName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { candidatesAmong, groupSequences, type NumberedName, span } from '../../../common/sequences.ts';
import { firstFew } from '../../../common/words.ts';
import { checkFrames, type Media } from '../clip.ts';
import { isAnimatedPng } from './images.ts';

export interface FoundMedia extends Media {
  /** A sequence's own number for each file. */
  numbers: number[];
  warnings: string[];
}

export async function findMedia(given: string): Promise<FoundMedia> {
  const path = resolve(given);
  const stats = await stat(path).catch((error) => {
    if (error.code !== 'ENOENT') throw error;
    throw new Refusal(`${given}: there is no such file or folder. Check the path.`);
  });
  if (stats.isDirectory()) return (await sheetIn(path)) ?? sequenceIn(path);
  if (!stats.isFile()) throw new Refusal(`${path} is not an ordinary file. Save the media to a file first.`);
  if (stats.size === 0) throw new Refusal(`${path} is empty. Export it again.`);
  if (isImageName(path) && !(await isAnimatedPng(path))) return sequenceAround(path);
  if (isSheetName(path)) return oneFile('sheet', path);
  return oneFile(extname(path).toLowerCase() === '.json' ? 'vector' : 'movie', path);
}

function oneFile(kind: Media['kind'], path: string): FoundMedia {
  return { kind, files: [path], numbers: [0], warnings: [] };
}

async function sheetIn(folder: string): Promise<FoundMedia | null> {
  const sheets = (await readdir(folder)).filter((name) => isSheetName(name) && !name.startsWith('.')).sort();
  if (sheets.length <= 1) return sheets[0] ? oneFile('sheet', join(folder, sheets[0])) : null;
  throw new Refusal(`${folder} holds ${sheets.length} sheets: ${firstFew(sheets)}. Give the one you mean.`);
}

async function sequenceIn(folder: string): Promise<FoundMedia> {
  const groups = groupSequences(await imageNames(folder));
  const [only, ...others] = candidatesAmong(groups);
  if (!only) throw await noImagesIn(folder);
  if (others.length > 0) {
    const what = only[0]?.number !== null ? 'sequences' : 'images without frame numbers';
    throw new Refusal(
      `${folder} holds ${others.length + 1} ${what}: ${firstFew([only, ...others].map(span))}. Give one file of the one you mean.`,
    );
  }
  const strays = groups.filter((group) => group !== only);
  const warnings =
    strays.length > 0 ? [`Left out for having no frame number: ${firstFew(strays.map(span))}.`] : [];
  return { ...describe(folder, only), warnings };
}

/** An export often has a folder for each layer or pass, and only the user knows which is meant. */
async function noImagesIn(folder: string): Promise<Refusal> {
  const inner: string[] = [];
  for (const name of (await readdir(folder)).sort()) {
    // Whatever cannot be listed, a file included, is not worth suggesting.
    const images = name.startsWith('.') ? [] : await imageNames(join(folder, name)).catch(() => []);
    if (images.length > 0) inner.push(name + sep);
  }
  return new Refusal(
    inner.length > 0
      ? `${folder} holds no images itself, but there are some in ${firstFew(inner)}. Give the folder you mean.`
      : `${folder} holds no images in ${IMAGE_FORMATS}. Give the folder of the frames themselves, or a movie.`,
  );
}

async function sequenceAround(path: string): Promise<FoundMedia> {
  const [folder, name] = [dirname(path), basename(path)];
  const groups = /\d/.test(name) ? groupSequences(await imageNames(folder)) : [];
  const groupWith = (matches: (other: string) => boolean): NumberedName[] | undefined =>
    groups.find((group) => group.some((file) => matches(file.name)));
  // Some disks open a file under any spelling of its name.
  const folded = (text: string): string => text.normalize().toLowerCase();
  return describe(folder, groupWith((other) => folded(other) === folded(name)) ?? [{ name, number: null }]);
}

/** Hidden files are no frames: macOS leaves a `._` twin beside each file on a shared disk. */
async function imageNames(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries
    .filter((entry) => (entry.isFile() || entry.isSymbolicLink()) && !entry.name.startsWith('.'))
    .map((entry) => entry.name)
    .filter(isImageName);
}

function describe(folder: string, group: NumberedName[]): FoundMedia {
  // A lone image's digits are as likely a date as a frame number.
  const numbers = group.map(({ number }) => (group.length > 1 ? Number(number) + 0 : 0));
  const twin = numbers.findIndex((number, index) => number === numbers[index + 1]);
  if (twin >= 0) {
    throw new Refusal(
      `${folder}: ${group[twin]?.name} and ${group[twin + 1]?.name} have the same frame number. Remove one.`,
    );
  }
  checkFrames(`${folder}: ${span(group)}`, Number(numbers.at(-1)) - Number(numbers[0]) + 1);
  return { kind: 'sequence', files: group.map(({ name }) => join(folder, name)), numbers, warnings: [] };
}
