// Tables as people type them, or save them from a spreadsheet.
import { CsvError, parse } from 'csv-parse/sync';
import { squashed } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { decodeText, readSmallFile } from './json.ts';

const DELIMITERS = [',', ';', '\t'];

export interface TableShape<Column extends string> {
  /** What each column's heading may be, without case, spaces or punctuation. */
  headings: Record<Column, RegExp>;
  required: NoInfer<Column>[];
  /** The headings to give a file that lacks them, in words. */
  advice: string;
}

export interface TableRow<Column extends string> {
  /** As a spreadsheet numbers it. */
  number: number;
  /** Empty in a column that the file lacks. */
  cells: Record<Column, string>;
}

/** The rows that have something in them, below the headings. Other columns, and any title above, are passed over. */
export async function readTable<Column extends string>(
  path: string,
  { headings: patterns, required, advice }: TableShape<Column>,
): Promise<TableRow<Column>[]> {
  const text = decodeText(await readSmallFile(path), path);
  const isHeadings = (row: string[]): boolean =>
    required.every((column) => row.some((cell) => patterns[column].test(squashed(cell))));
  // The delimiter is the one that parts the headings, so a comma in a name stays whole.
  const top = text.split(/[\r\n]+/, 100);
  const delimiter = DELIMITERS.find((each) => top.some((line) => isHeadings(line.split(each))));
  const rows = (delimiter ? parseRows(text, delimiter, path) : []).map((row) =>
    row.map((cell) => cell.trim()),
  );
  const start = rows.findIndex(isHeadings);
  const headings = rows[start];
  if (!headings) throw new Refusal(`${path} has no row of headings. Save it as CSV with ${advice}.`);

  const places = Object.entries<RegExp>(patterns).map(([column, pattern]) => {
    const [place = -1, another] = headings.flatMap((text, at) => (pattern.test(squashed(text)) ? at : []));
    if (another === undefined) return [column, place] as const;
    throw new Refusal(`${path}: "${headings[place]}" and "${headings[another]}" mean the same. Rename one.`);
  });
  return rows.flatMap((row, index) => {
    if (index <= start || !row.some(Boolean)) return [];
    if (row.slice(headings.length).some(Boolean))
      throw new Refusal(`${path}: the row for "${row[0]}" has more cells than there are headings. Mend it.`);
    // An apostrophe is how a spreadsheet is told that a cell is no formula.
    const cells = places.map(([column, place]) => [column, row[place]?.replace(/^'(?=[-=+@])/, '') ?? '']);
    return { number: index + 1, cells: Object.fromEntries(cells) };
  });
}

/** Text that was typed, pasted or saved from a spreadsheet, as rows of any length. `what` names it in a refusal. */
export function parseRows(text: string, delimiter: string, what: string): string[][] {
  try {
    return parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      bom: true,
    });
  } catch (error) {
    // With all else relaxed, this is the one fault that is left.
    if (error instanceof CsvError)
      throw new Refusal(`${what} has a quotation mark that is not closed. Remove it.`);
    throw error;
  }
}
