// Names from text as it was typed or pasted: lines, a list with commas, or columns from a spreadsheet.

import { squashed } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { listed } from '../../../common/words.ts';
import { parseRows } from '../rows.ts';

export interface TypedNames {
  names: string[];
  /** Wherever the text could have been read another way. */
  notes: string[];
}

const MAX_CHARACTERS = 100_000;
const NAME_HEADING = /^((student|full|first|last|given|family|sur)?names?|students?|roster)$/;
const ADDRESS_HEADING = /^(e?mail(address)?|id)$/;
const BULLET = /^([-*•]|\d+[.)])\s+/;
const BRACKETED_ADDRESS = /\s*<[^<>]*@[^<>]*>$/;
const ADDRESS_OR_NUMBER = /^(\S+@\S+|\d+)$/;

export function parseNames(text: string): TypedNames {
  if (text.length > MAX_CHARACTERS)
    throw new Refusal('The roster is too long to be one. Give the names alone.');
  const rows = rowsOf(text);
  const start = rows.findIndex((row) => row.some((cell) => NAME_HEADING.test(squashed(cell))));
  if (start >= 0 && start < rows.length - 1) {
    const notes = rows
      .slice(0, start)
      .map((row) => `"${row.join(' ').trim()}" is above the heading, so was left out.`);
    return { names: namesUnder(rows.slice(start)), notes };
  }

  const isHeading = (cell: string): boolean =>
    [NAME_HEADING, ADDRESS_HEADING].some((each) => each.test(squashed(cell)));
  const lines = rows.filter((row) => !row.every(isHeading)).map(withoutAddresses);
  const several = lines.filter((line) => line.length > 1);
  if (lines.length === 1 || several.length === 0) return { names: lines.flat(), notes: [] };
  if (lines.every((line) => line.length === 2)) {
    const names = lines.map((line) => line.join(' '));
    return {
      names,
      notes: [`Each line was read as one name, such as "${names[0]}". Put one person on each line.`],
    };
  }
  const notes = several.map((line) => `One line was read as ${line.length} people: ${listed(line)}.`);
  return { names: lines.flat(), notes };
}

/** A table with headings: its columns of names are joined, and the rest are left out. */
function namesUnder([headings = [], ...rows]: string[][]): string[] {
  const isName = (_: string, at: number): boolean =>
    headings.length === 1 || NAME_HEADING.test(squashed(headings[at] ?? ''));
  const names = rows.map((row) => row.filter(isName).join(' ').trim());
  return names.filter(squashed);
}

function rowsOf(text: string): string[][] {
  const firstParted = text.split(/[\r\n]+/).find((line) => /[\t;,]/.test(line)) ?? '';
  const delimiter = ['\t', ';'].find((each) => firstParted.includes(each)) ?? ',';
  const rows = parseRows(text, delimiter, 'The roster').map((row) => row.map(tidy));
  return rows.filter((row) => row.some(squashed));
}

function tidy(cell: string): string {
  return cell.replace(/\s+/g, ' ').trim().replace(BULLET, '').replace(BRACKETED_ADDRESS, '').normalize();
}

function withoutAddresses(row: string[]): string[] {
  const cells = row.filter(squashed);
  const names = cells.filter((cell) => !ADDRESS_OR_NUMBER.test(cell));
  return names.length > 0 ? names : cells;
}
