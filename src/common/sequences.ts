// Which file names make a sequence, and in what order.
import { formatOfName, isWorkingFile } from './media-formats.ts';

export interface NumberedName {
  name: string;
  /** Null for a name with no digits. */
  number: number | null;
  /** Of an inbetween, such as 2a. */
  letter?: string;
}

/** How far below a folder its frames are looked for. */
export const FRAME_FOLDERS_DEEP = 4;

/** A minus is a sign only after a dot or an underscore: "walk-001" is frame 1, "walk.-001" frame -1. */
const NUMBER = /(?:(?<=[._])-)?\d+/g;
const LETTERED = new RegExp(`(${NUMBER.source})([a-z])(?![a-z\\d])`, 'g');

/** Splits image names into sequences, each in the order of its frames. Letter case and padding do not matter. */
export function groupSequences(names: string[]): NumberedName[][] {
  const alike = Map.groupBy(names.toSorted(), (name) => comparable(name).replace(NUMBER, '/'));
  const runs = new Map([...alike.values()].flatMap(splitByCounter));
  const joined = new Set<string>();
  for (const [pattern, lettered] of letteredFor(runs)) {
    const inbetweens = withoutPasses(lettered);
    for (const { name } of inbetweens) joined.add(name);
    runs.set(pattern, [...(runs.get(pattern) ?? []), ...inbetweens]);
  }
  return [...runs.values()]
    .map((run) => run.filter(({ name, letter }) => letter || !joined.has(name)).sort(inOrder))
    .filter((run) => run.length > 0);
}

/**
 * What a folder of these images could mean: its sequences or, where none is numbered, its stills. Working files
 * give way to what was exported from them.
 */
export function candidatesAmong(groups: NumberedName[][]): NumberedName[][] {
  const exports = groups.filter(([first]) => !isWorkingFile(first?.name ?? ''));
  const tiers = [exports.filter(isNumberedGroup), groups.filter((group) => group.length > 1), exports];
  return tiers.find((some) => some.length > 0) ?? groups;
}

export function isNumberedGroup([first]: NumberedName[]): boolean {
  return typeof first?.number === 'number';
}

export function span(group: NumberedName[]): string {
  return group.length > 1 ? `${group[0]?.name} to ${group.at(-1)?.name}` : `${group[0]?.name}`;
}

/** The counter is the last number that varies. Any other that varies, such as a version, splits the names. */
function splitByCounter(names: string[]): [pattern: string, run: NumberedName[]][] {
  const rows = names.map((name) => ({ name, numbers: [...comparable(name).matchAll(NUMBER)] }));
  const first = rows[0]?.numbers ?? [];
  const counter = first.findLastIndex(([value], place) =>
    rows.some(({ numbers }) => Number(numbers[place]?.[0]) !== Number(value)),
  );
  const runs = Map.groupBy(rows, ({ name, numbers }) => patternOf(name, numbers.at(counter)));
  return [...runs].map(([pattern, run]) => [
    pattern,
    run.map(({ name, numbers }) => ({
      name,
      number: numbers.length > 0 ? Number(numbers.at(counter)?.[0]) : null,
    })),
  ]);
}

/** The name with a slash in place of its counter, and its other numbers unpadded. */
function patternOf(name: string, counter: RegExpExecArray | undefined): string {
  const text = comparable(name);
  const parts = counter
    ? [text.slice(0, counter.index), text.slice(counter.index + counter[0].length)]
    : [text];
  return parts.map((part) => part.replace(/(?<!\d)0+(?=\d)/g, '')).join('/');
}

/** For each run, the names that would be its own but for a letter after their number. */
function letteredFor(runs: Map<string, NumberedName[]>): Map<string, Required<NumberedName>[]> {
  const found = [...runs.values()].flat().flatMap(({ name }) =>
    [...comparable(name).matchAll(LETTERED)]
      .map((match) => ({
        name,
        number: Number(match[1]),
        letter: match[2] as string,
        pattern: patternOf(name, match),
      }))
      .filter(({ pattern }) => runs.has(pattern))
      .slice(-1),
  );
  return Map.groupBy(found, ({ pattern }) => pattern);
}

/** Inbetweens are lettered from a. Many files with a letter out of turn, such as m for masks, are another pass. */
function withoutPasses(lettered: Required<NumberedName>[]): NumberedName[] {
  const byLetter = Map.groupBy(lettered, ({ letter }) => letter);
  const isInTurn = (letter: string): boolean =>
    letter === 'a' || byLetter.has(String.fromCharCode(letter.charCodeAt(0) - 1));
  return [...byLetter].flatMap(([letter, files]) => (isInTurn(letter) || files.length === 1 ? files : []));
}

function inOrder(a: NumberedName, b: NumberedName): number {
  return Number(a.number) - Number(b.number) || (a.letter ?? '').localeCompare(b.letter ?? '');
}

function comparable(name: string): string {
  const dot = name.lastIndexOf('.');
  return `${name.slice(0, dot).normalize().toLowerCase()}.${formatOfName(name)}`;
}
