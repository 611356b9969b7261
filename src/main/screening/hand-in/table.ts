// A hand-in as a spreadsheet: a row for each shot.
import { dirname, relative, resolve } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import type { HandIn, UnderstoodShot } from '../../../common/review/index.ts';
import { exportFile, readTable } from '../../system/index.ts';
import { labelOf } from './label.ts';

const HEADINGS = {
  author: /^(author|student|animator|artist)(name)?$/,
  shot: /^(shot|title)(name)?$/,
  take: /^(take|newtake|new|after|file|movie)$/,
  old: /^(old|oldtake|before)$/,
  source: /^(source|reference|footage)$/,
  fps: /^(fps|rate)$/,
};

type Column = keyof typeof HEADINGS;

export async function readShotTable(path: string): Promise<UnderstoodShot[]> {
  const rows = await readTable(path, {
    headings: HEADINGS,
    required: ['author', 'take'],
    advice: '"author" and "take", and any of "shot", "old", "source" and "fps"',
  });
  return rows.map(({ cells }) => shotOf(cells));
}

/** Paths are written from the sheet's own folder, which is how they are read. */
export async function saveShotTable({ folder, shots }: HandIn, path: string): Promise<void> {
  const from = (file: string | undefined): string | undefined =>
    file && relative(dirname(resolve(path)), resolve(folder, file));
  const rows = shots.map((shot) => ({
    ...shot,
    take: from(shot.take),
    old: from(shot.old),
    source: from(shot.source),
  }));
  const columns = [...Object.keys(HEADINGS), ...(shots.some(({ question }) => question) ? ['question'] : [])];
  await exportFile(path, stringify(rows, { columns, header: true, bom: true, escape_formulas: true }));
}

function shotOf({ author, shot, fps, ...files }: Record<Column, string>): UnderstoodShot {
  const [take = '', old, source] = [files.take, files.old, files.source].map((path) =>
    path.replaceAll('\\', '/'),
  );
  const stem = (take.split('/').findLast(Boolean) ?? '').replace(/\.\w+$/, '');
  return {
    author,
    shot: shot || labelOf({ names: [author || '?', stem] }).shot || 'shot',
    take,
    ...(old && { old }),
    ...(source && { source }),
    ...(fps && { fps }),
    notes: [],
  };
}
