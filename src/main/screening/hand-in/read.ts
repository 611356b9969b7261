import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import type { HandIn } from '../../../common/review/screening.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { MAX_SHOTS } from '../record.ts';
import { gatherShots } from './gather.ts';
import { findPieces } from './pieces.ts';
import { readSheet } from './sheet.ts';

/** A folder that holds this is read by it, and not by its files' names. */
const SHEET_FILE = 'shots.csv';

/** What a folder's names, or a spreadsheet's rows, say was handed in. No media is opened. */
export async function readHandIn(given: string, work: Work = {}): Promise<HandIn> {
  const path = resolve(given);
  const sheet = (await stat(path)).isDirectory() ? join(path, SHEET_FILE) : path;
  const handIn = existsSync(sheet) ? await readStated(sheet) : await readFolder(path, work);
  if (handIn.shots.length === 0) {
    throw new Refusal(
      `${path} holds no shot. Give a folder of movies, GIFs or folders of frames, with any zip unpacked, or a CSV that lists them.`,
    );
  }
  if (handIn.shots.length <= MAX_SHOTS) return handIn;
  throw new Refusal(
    `${path} holds ${counted(handIn.shots.length, 'shot')}, and a screening has ${MAX_SHOTS} at most. Split it.`,
  );
}

async function readStated(sheet: string): Promise<HandIn> {
  const shots = await readSheet(sheet);
  const media = new Set(
    shots.flatMap(({ take, old, source }) => [take, old, source].flatMap((path) => path || [])),
  );
  return { folder: dirname(sheet), is_stated: true, shots, left_out: [], media: [...media] };
}

async function readFolder(folder: string, work: Work): Promise<HandIn> {
  const found = await findPieces(folder, work);
  const { shots, left_out } = gatherShots(found.pieces);
  const media = found.pieces.map(({ path }) => path);
  return { folder, is_stated: false, shots, left_out: [...left_out, ...found.left_out], media };
}
