import { stringify } from 'csv-stringify/sync';
import type { Requests } from '../../../common/formats/requests.ts';
import type { Work } from '../../../common/work.ts';
import { exportFile, requireExtension } from '../../system/index.ts';
import { type LotLocation, type LotReport, problemsOf, readLotReport } from '../lot-report.ts';
import { checkOutside, type SavedReport, workOnLot } from '../outcome.ts';
import { NOTE_COLUMNS, noteRows, TEST_COLUMNS, testRows, VERDICT_COLUMNS, verdictRows } from './rows.ts';

/** With no table named, the file has the rows of all. */
export type CsvOptions = Pick<Requests['export'], 'table' | 'semicolons'>;

interface CsvOutcome extends SavedReport {
  tests: number;
  verdicts: number;
  notes: number;
}

const TABLES = [
  { name: 'tests', record: 'test', columns: TEST_COLUMNS, rowsOf: testRows },
  { name: 'verdicts', record: 'verdict', columns: VERDICT_COLUMNS, rowsOf: verdictRows },
  { name: 'notes', record: 'note', columns: NOTE_COLUMNS, rowsOf: noteRows },
] as const;

export type Cell = string | number | boolean | Date | null | undefined;

/** Spreadsheets pass over spaces and invisible characters to find a sign. */
const FORMULA = /^[\s\p{Cc}\p{Cf}]*[=+\-@−]|^[\t\r]/u;
/** Such as 007, 1-2, 3/4, 12:30, 1e5, 1.10, 5%, (5) and $5. */
const FIGURES = /^(?=\D*\d)[\d\s.,:/%()+\-\p{Sc}]*(?:e[+-]?\d+|[ap]m?)?$/iu;
const MONTH =
  '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?';
/** Such as mar1 and 2-sept. */
const DATE = new RegExp(`^(?=\\D*\\d)[\\d\\s.,/-]*${MONTH}[\\d\\s.,/-]*$`, 'i');
const TRUTH = /^(?:true|false)$/i;
/** It reads the same as a number as it does as text. */
const WHOLE_NUMBER = /^(?:0|[1-9]\d{0,10})$/;

export async function saveCsv(
  lots: LotLocation[],
  path: string,
  { table, semicolons = false }: CsvOptions = {},
  work: Work = {},
): Promise<CsvOutcome> {
  checkOutside(lots, path);
  requireExtension(path, '.csv');
  const tables = TABLES.filter(({ name }) => name === (table ?? name));
  const outcome: CsvOutcome = { lots: lots.length, tests: 0, verdicts: 0, notes: 0, warnings: [] };
  const rows: Record<string, Cell>[] = [];
  for (const [index, place] of lots.entries()) {
    workOnLot(work, index, lots.length);
    const dossier = await readLotReport(place);
    const { id: lot, synthetic } = dossier.view;
    for (const { name, record, rowsOf } of tables) {
      for (const row of rowsOf(dossier)) {
        rows.push({ lot, record, synthetic, ...row });
        outcome[name] += 1;
      }
    }
    outcome.warnings.push(
      ...leftOut(dossier, table).map((why) => (lots.length > 1 ? `${lot}: ${why}` : why)),
    );
  }
  const columns = new Set([
    'lot',
    ...(table ? [] : ['record']),
    ...tables.flatMap((each) => each.columns),
    'synthetic',
  ]);
  await exportFile(path, formatCsv([...columns], rows, semicolons));
  return outcome;
}

/** The notes on every take, even one under review, for a folder that holds the takes by name anyway. */
export async function notesCsv(
  lots: LotLocation[],
  { semicolons = false }: CsvOptions = {},
): Promise<string> {
  const rows: Record<string, Cell>[] = [];
  for (const place of lots) {
    const dossier = await readLotReport(place, true);
    const { id: lot, synthetic } = dossier.view;
    rows.push(...noteRows(dossier).map((row) => ({ lot, synthetic, ...row })));
  }
  return formatCsv(['lot', ...NOTE_COLUMNS, 'synthetic'], rows, semicolons);
}

function leftOut(dossier: LotReport, table: CsvOptions['table']): string[] {
  const { rounds, takes } = dossier.view;
  const sealed = rounds.filter(({ state }) => state === 'open');
  const unmeasured = takes.filter(({ tests }) => tests.length === 0 && (table ?? 'tests') === 'tests');
  return [
    ...problemsOf(dossier),
    ...sealed.map(({ round }) => `Round ${round} is open, so its takes and verdicts are left out.`),
    ...unmeasured.map(({ name }) => `"${name}" has not been measured, so it has no tests to list.`),
  ];
}

/** Puts an apostrophe before text that a spreadsheet would run, or turn into something else. */
export function asText(text: string): string {
  // Full-width signs and digits are read as their plain twins.
  const plain = text.normalize('NFKC');
  const isConverted =
    !WHOLE_NUMBER.test(text) && [FIGURES, DATE, TRUTH].some((kind) => kind.test(plain.trim()));
  return FORMULA.test(plain) || isConverted ? `'${text}` : text;
}

/** `semicolons` is for the countries where a comma is the decimal mark. */
export function formatCsv(columns: string[], rows: Record<string, Cell>[], semicolons: boolean): string {
  return stringify([columns, ...rows.map((row) => columns.map((column) => row[column]))], {
    // Without this mark Excel takes the file for the system's old encoding.
    bom: true,
    record_delimiter: 'windows',
    delimiter: semicolons ? ';' : ',',
    // LibreOffice splits at any of the usual separators.
    quoted_match: /[,;\t\r\n]/,
    cast: {
      string: asText,
      number: (number) => ({
        value: String(number).replace('.', semicolons ? ',' : '.'),
        quoted_match: undefined,
      }),
      boolean: (isSo) => (isSo ? 'yes' : 'no'),
      date: (date) => date.toISOString().slice(0, 19).replace('T', ' '),
    },
  });
}
