// A hand-in as a spreadsheet: a row for each shot.
import { dirname, relative, resolve } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { squashed } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { HandIn, UnderstoodShot } from '../../../common/review/index.ts';
import { decodeText, exportFile, readSmallFile } from '../../system/index.ts';
import { parseRows } from '../rows.ts';
import { labelOf } from './label.ts';

const HEADINGS = {
  author: /^(author|student|animator|artist)(name)?$/,
  shot: /^(shot|title)(name)?$/,
  take: /^(take|newtake|new|after|file|movie)$/,
  old: /^(old|oldtake|before)$/,
  source: /^(source|reference|footage)$/,
  fps: /^(fps|rate)$/,
};
const DELIMITERS = [',', ';', '\t'];

type Column = keyof typeof HEADINGS;

export async function readShotTable(path: string): Promise<UnderstoodShot[]> {
  const [headings, ...rows] = tableIn(decodeText(await readSmallFile(path), path), path);
  const columns = Object.entries(HEADINGS).map(([column, pattern]) => {
    const [place = -1, another] = headings.flatMap((text, at) => (pattern.test(squashed(text)) ? at : []));
    if (another === undefined) return [column, place] as const;
    throw new Refusal(`${path}: "${headings[place]}" and "${headings[another]}" mean the same. Rename one.`);
  });
  return rows.map((row) => {
    if (row.slice(headings.length).some(Boolean)) {
      throw new Refusal(`${path}: the row for "${row[0]}" has more cells than there are headings. Mend it.`);
    }
    const cells = columns.map(([column, place]) => [column, row[place]?.replace(/^'(?=[-=+@])/, '') ?? '']);
    return shotOf(Object.fromEntries(cells));
  });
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

/** From the headings down. The delimiter is the one that parts them, so a comma in a name stays whole. */
function tableIn(text: string, path: string): [string[], ...string[][]] {
  const isHeadings = (row: string[]): boolean =>
    [HEADINGS.author, HEADINGS.take].every((pattern) => row.some((cell) => pattern.test(squashed(cell))));
  const lines = text.split(/[\r\n]+/);
  const delimiter = DELIMITERS.find((each) => lines.some((line) => isHeadings(line.split(each))));
  const rows = delimiter ? rowsOf(text, delimiter, path) : [];
  const start = rows.findIndex(isHeadings);
  if (start >= 0) return rows.slice(start) as [string[], ...string[][]];
  throw new Refusal(
    `${path} has no row of headings. Save it as CSV with "author" and "take", and any of "shot", "old", "source" and "fps".`,
  );
}

function rowsOf(text: string, delimiter: string, path: string): string[][] {
  const rows = parseRows(text, delimiter, path).map((row) => row.map((cell) => cell.trim()));
  return rows.filter((row) => row.some(Boolean));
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
