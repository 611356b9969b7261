// Every piece of media in a hand-in, whose zips count as folders, and every file that is none.
import type { Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { isImageName, isZipName } from '../../../common/media-formats.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { LeftOut } from '../../../common/review/index.ts';
import { counted, inNaturalOrder } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { ITEM_FILE } from '../../lots/index.ts';
import { sortMedia, throughZips, ZIP_LIMITS } from '../../media/index.ts';
import { messageOrThrow } from '../../system/index.ts';

export interface HandedMedia {
  /** From the hand-in's folder, with forward slashes. */
  path: string;
  /** Its folders' names and then its own, without extension or frame number. */
  names: string[];
  /** For a folder of frames, what the frames are called. */
  frames?: string;
}

export interface Found {
  media: HandedMedia[];
  left_out: LeftOut[];
}

const DEEPEST = 6;
const MAX_FILES = 200_000;
const ARCHIVE = /\.(rar|7z|tar|t?gz)$/i;
const LITTER = /^(\..*|__MACOSX|Thumbs\.db|desktop\.ini)$/i;

export async function findHandedMedia(root: string, work: Work): Promise<Found> {
  const found: Found = { media: [], left_out: [] };
  const allowance = { ...ZIP_LIMITS };
  let seen = 0;

  const visit = async (folders: string[]): Promise<void> => {
    work.signal?.throwIfAborted();
    let folder: string;
    try {
      folder = await throughZips(join(root, ...folders), work, allowance);
    } catch (error) {
      // One student's bad zip does not stop the rest.
      if (folders.length === 0) throw error;
      const path = folders.join('/');
      return void found.left_out.push({ path, why: messageOrThrow(error).replace(join(root, path), 'It') });
    }
    const entries = (await readdir(folder, { withFileTypes: true }))
      .filter(({ name }) => !LITTER.test(name))
      .sort((a, b) => inNaturalOrder(a.name, b.name));
    seen += entries.length;
    if (seen > MAX_FILES) {
      throw new Refusal(`${root} holds over ${counted(MAX_FILES, 'file')}. Give the hand-in's own folder.`);
    }
    const isFolder = (entry: Dirent): boolean =>
      entry.isDirectory() || (entry.isFile() && isZipName(entry.name));
    const inner = entries.filter(isFolder).map(({ name }) => name);
    const files = entries.filter((entry) => !isFolder(entry)).map(({ name }) => name);
    const why = reasonToPass(folders, files, inner);
    if (why) return void found.left_out.push({ path: folders.join('/') || '.', why });
    const { media, left_out } = await sortFiles(folder, folders, files);
    found.media = found.media.concat(media);
    found.left_out = found.left_out.concat(left_out);
    for (const name of inner) await visit([...folders, name]);
  };
  await visit([]);
  return found;
}

function reasonToPass(folders: string[], files: string[], inner: string[]): string | null {
  if (files.includes(ITEM_FILE)) return 'It is a lot already.';
  if (folders.length > DEEPEST) return `It is over ${DEEPEST} folders deep.`;
  return files.length + inner.length === 0 ? 'The folder is empty.' : null;
}

async function sortFiles(folder: string, folders: string[], files: string[]): Promise<Found> {
  const pathOf = (name: string): string => [...folders, name].join('/');
  const sorted = await sortMedia(folder, files);
  const movies = files.filter((name) => sorted.movies.includes(name) || /^shot\.json$/i.test(name));
  const runs = sorted.sequences.filter((run) => run.length > 1);
  const names = namesOf(folders);
  const frames = new Set(runs.flat().map(({ name }) => name));
  const fillsFolder = runs.length === 1 && movies.length === 0 && folders.length > 0;
  const sequences = runs.map(([{ name } = { name: '' }]) => {
    const stem = parse(name).name.replace(/[\s._-]*\d+$/, '');
    return fillsFolder
      ? { path: folders.join('/'), names, frames: stem }
      : { path: pathOf(name), names: [...names, stem] };
  });
  return {
    media: [
      ...movies.map((name) => ({ path: pathOf(name), names: namesOf([...folders, parse(name).name]) })),
      ...sequences,
    ],
    left_out: files
      .filter((name) => !movies.includes(name) && !frames.has(name))
      .map((name) => ({ path: pathOf(name), why: whyNoShot(name) })),
  };
}

/** A zip is named as a folder would be. What it holds often has the same name, which says nothing more. */
function namesOf(path: string[]): string[] {
  const bare = (name: string): string => (isZipName(name) ? parse(name).name : name);
  return path.filter((name, at) => `${name}.zip`.toLowerCase() !== path[at - 1]?.toLowerCase()).map(bare);
}

function whyNoShot(name: string): string {
  if (ARCHIVE.test(name)) return 'It is an archive other than a zip. Unpack it if it holds a shot.';
  return isImageName(name) ? 'It is a single picture.' : 'It is not a movie, a GIF or a frame.';
}
