// Every piece of media in a hand-in folder, and every file that is none.
import { readdir } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { isImageName, isMovieName } from '../../../common/media-formats.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { LeftOut } from '../../../common/review/index.ts';
import { groupSequences } from '../../../common/sequences.ts';
import { counted, inNaturalOrder } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { ITEM_FILE } from '../../lots/index.ts';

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
const ARCHIVE = /\.(zip|rar|7z|tar|t?gz)$/i;
const LITTER = /^(\..*|__MACOSX|Thumbs\.db|desktop\.ini)$/i;

export async function findHandedMedia(root: string, { signal }: Work): Promise<Found> {
  const found: Found = { media: [], left_out: [] };
  let seen = 0;

  const visit = async (folders: string[]): Promise<void> => {
    signal?.throwIfAborted();
    const entries = (await readdir(join(root, ...folders), { withFileTypes: true }))
      .filter(({ name }) => !LITTER.test(name))
      .sort((a, b) => inNaturalOrder(a.name, b.name));
    seen += entries.length;
    if (seen > MAX_FILES) {
      throw new Refusal(`${root} holds over ${counted(MAX_FILES, 'file')}. Give the hand-in's own folder.`);
    }
    const inner = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
    const files = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
    const why = reasonToPass(folders, files, inner);
    if (why) return void found.left_out.push({ path: folders.join('/') || '.', why });
    const { media, left_out } = sortFiles(folders, files);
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

function sortFiles(folders: string[], files: string[]): Found {
  const pathOf = (name: string): string => [...folders, name].join('/');
  const movies = files.filter((name) => isMovieName(name) || /^shot\.json$/i.test(name));
  const runs = groupSequences(files.filter(isImageName)).filter((run) => run.length > 1);
  const frames = new Set(runs.flat().map(({ name }) => name));
  const fillsFolder = runs.length === 1 && movies.length === 0 && folders.length > 0;
  const sequences = runs.map(([{ name } = { name: '' }]) => {
    const stem = parse(name).name.replace(/[\s._-]*\d+$/, '');
    return fillsFolder
      ? { path: folders.join('/'), names: folders, frames: stem }
      : { path: pathOf(name), names: [...folders, stem] };
  });
  return {
    media: [
      ...movies.map((name) => ({ path: pathOf(name), names: [...folders, parse(name).name] })),
      ...sequences,
    ],
    left_out: files
      .filter((name) => !movies.includes(name) && !frames.has(name))
      .map((name) => ({ path: pathOf(name), why: whyNoShot(name) })),
  };
}

function whyNoShot(name: string): string {
  if (ARCHIVE.test(name)) return 'It is an archive. Unpack it if it holds a shot.';
  return isImageName(name) ? 'It is a single picture.' : 'It is not a movie, a GIF or a frame.';
}
