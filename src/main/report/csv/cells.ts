// CSV that a spreadsheet reads as it was meant.
import { stringify } from 'csv-stringify/sync';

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
