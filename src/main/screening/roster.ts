// A typed roster beside a screening's authors. An author who goes unrecognised would judge their own shot.
import schema from '../../../schemas/screening.schema.json' with { type: 'json' };
import type { Person, ScreenedShot } from '../../common/formats/screening.ts';
import { personKey, slug, squashed } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { authorsOf, type RosterCheck } from '../../common/review/index.ts';
import { counted, listed } from '../../common/words.ts';
import { parseRows } from '../system/index.ts';

export interface Roster {
  /** As typed or pasted. Unset for the authors themselves. */
  text?: string;
  /** For each author whose name is not on it: who they are, or null for one who is not a critic. */
  authors?: { author: string; person: string | null }[];
}

const MAX_PEOPLE = schema.properties.terms.properties.people.maxItems;
const MAX_NAME_LENGTH = 80;

const LONG_NAME = 8;
const SHORTEST_PREFIX = 3;

interface TypedNames {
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

export function checkRoster(text: string | undefined, shots: ScreenedShot[]): RosterCheck {
  const authors = authorsOf(shots);
  const { names: typed, notes } = text === undefined ? { names: authors, notes: [] } : parseNames(text);
  const spellings = [...Map.groupBy(typed, personKey).values()] as [string, ...string[]][];
  const names = spellings.map(([first]) => first);
  if (names.length > MAX_PEOPLE)
    throw new Refusal(`A roster has ${MAX_PEOPLE} people at most, not ${names.length}.`);
  const long = names.find((name) => name.length > MAX_NAME_LENGTH);
  if (long) throw new Refusal(`"${long.slice(0, 30)}…" is too long for a name. Put one person on each line.`);

  const repeats = spellings.flatMap(([name, ...more]) =>
    more.length > 0
      ? `"${name}" is there ${counted(more.length + 1, 'time')}, and is seated once. If they are different people, add an initial.`
      : [],
  );
  const pairs = names.flatMap((name, at) =>
    names
      .slice(at + 1)
      .filter((other) => couldBeOnePerson(name, other))
      .map((other) => `"${name}" and "${other}" are seated as two people. If they are one, remove a name.`),
  );
  const keys = new Set(names.map(personKey));
  const strangers = authors
    .filter((author) => !keys.has(personKey(author)))
    .map((author) => ({ author, like: names.filter((name) => couldBeOnePerson(author, name)) }));
  return { names, strangers, warnings: [...notes, ...repeats, ...pairs] };
}

/** The people to seat. It refuses until every author is accounted for. */
export function settleRoster({ names, strangers }: RosterCheck, told: Roster['authors'] = []): Person[] {
  const people = new Map(names.map((name): [string, Person] => [personKey(name), { name, also: [] }]));
  const unsettled = strangers.flatMap(({ author, like }) => {
    const { person } = told.find((each) => personKey(each.author) === personKey(author)) ?? {};
    if (person === undefined) {
      return `The author "${author}" is not on the roster.${like.length > 0 ? ` It could be ${listed(like.map((name) => `"${name}"`))}.` : ''}`;
    }
    const found = person === null ? null : people.get(personKey(person));
    if (found === undefined) return `"${person}" is not on the roster, so cannot be the author "${author}".`;
    found?.also.push(author);
    return [];
  });
  if (unsettled.length === 0) return [...people.values()];
  const advice =
    'So that nobody judges their own shot, say who each is on the roster, or that they are absent.';
  throw new Refusal([...unsettled, advice].join('\n'), {
    inTerminal: 'Use --same "AUTHOR=NAME", or --absent "AUTHOR".',
  });
}

/** Whether two names could be one person's. Pure. */
export function couldBeOnePerson(a: string, b: string): boolean {
  const [these, those] = [slug(a).split('-'), slug(b).split('-')];
  if (areToldApart(these, those)) return false;
  const isSlip = (one: string, other: string): boolean =>
    isWithin(Math.min(one.length, other.length) >= LONG_NAME ? 2 : 1, one, other);
  return (
    isShortFor(these, those) ||
    isShortFor(those, these) ||
    isSlip(these.join(''), those.join('')) ||
    isSlip(these.join(''), those.toReversed().join('')) ||
    isSlip(these.toReversed().join(''), those.join(''))
  );
}

/** By an initial or a number, as a class does with two of one name. */
function areToldApart(these: string[], those: string[]): boolean {
  const [one = '', other = ''] = [these.at(-1), those.at(-1)];
  return one !== other && these.length > 1 && [one, other].every((word) => /^(.|\d+)$/.test(word));
}

/** Some of the words or their beginnings, or an initial run together with the rest. */
function isShortFor(short: string[], long: string[]): boolean {
  const [first = '', ...rest] = long;
  const begins = (word: string): boolean =>
    long.some(
      (each) =>
        each === word || (each.startsWith(word) && (short.length > 1 || word.length >= SHORTEST_PREFIX)),
    );
  const withInitial = [first[0] + rest.join(''), first + rest.map((word) => word[0]).join('')];
  return short.every(begins) || (rest.length > 0 && withInitial.includes(short.join('')));
}

/** Whether `edits` letters added, dropped, changed or swapped turn one into the other. */
function isWithin(edits: number, a: string, b: string): boolean {
  if (a === b) return true;
  if (edits === 0 || Math.abs(a.length - b.length) > edits) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  const skips = [[1, 0], [0, 1], [1, 1], ...(isSwap ? [[2, 2]] : [])];
  return skips.some(([ofA = 0, ofB = 0]) => isWithin(edits - 1, a.slice(at + ofA), b.slice(at + ofB)));
}

/** Names from text as it was typed or pasted: lines, a list with commas, or columns from a spreadsheet. */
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
  // Among lines of one full name each, two parts that are not both full names are "Surname, Name".
  const isFull = (name: string): boolean => name.includes(' ');
  const areOthersFull = lines.every((line) => line.length > 1 || line.every(isFull));
  const areAllInTwo = lines.every((line) => line.length === 2);
  const isOneName = (line: string[]): boolean =>
    line.length === 2 && (areAllInTwo || (areOthersFull && !line.every(isFull)));
  const joined = lines.find(isOneName)?.join(' ');
  const notes = [
    ...(joined
      ? [`A line in two parts was read as one name, such as "${joined}". Put one person on each line.`]
      : []),
    ...several.flatMap((line) =>
      isOneName(line) ? [] : `One line was read as ${line.length} people: ${listed(line)}.`,
    ),
  ];
  return { names: lines.flatMap((line) => (isOneName(line) ? line.join(' ') : line)), notes };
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
