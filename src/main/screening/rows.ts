import { CsvError, parse } from 'csv-parse/sync';
import { Refusal } from '../../common/refusal.ts';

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
