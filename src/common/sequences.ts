// Which file names make a sequence, and in what order.
import { formatOfName } from './media-formats.ts';

export interface NumberedName {
  name: string;
  /** Null for a name with no digits. */
  number: number | null;
}

/** A minus is a sign only after a dot or an underscore: "walk-001" is frame 1, "walk.-001" frame -1. */
const NUMBER = /(?:(?<=[._])-)?\d+/g;

/** Splits image names into sequences, each in numeric order. Letter case and padding do not matter. */
export function groupSequences(names: string[]): NumberedName[][] {
  const alike = Map.groupBy(names.toSorted(), (name) => comparable(name).replace(NUMBER, '/'));
  return [...alike.values()].flatMap(splitByCounter);
}

/** What a folder of these images could mean: its sequences or, where none is numbered, its stills. */
export function candidatesAmong(groups: NumberedName[][]): NumberedName[][] {
  const numbered = groups.filter(([first]) => first?.number !== null);
  return numbered.length > 0 ? numbered : groups;
}

export function span(group: NumberedName[]): string {
  return group.length > 1 ? `${group[0]?.name} to ${group.at(-1)?.name}` : `${group[0]?.name}`;
}

/** The counter is the last number that varies. Any other that varies, such as a version, splits the names. */
function splitByCounter(names: string[]): NumberedName[][] {
  const rows = names.map((name) => ({ name, numbers: (comparable(name).match(NUMBER) ?? []).map(Number) }));
  const first = rows[0]?.numbers ?? [];
  const counter = first.findLastIndex((value, place) => rows.some(({ numbers }) => numbers[place] !== value));
  const groups = Map.groupBy(rows, ({ numbers }) => numbers.toSpliced(counter, 1).join());
  return [...groups.values()].map((group) =>
    group
      .map(({ name, numbers }) => ({ name, number: numbers.at(counter) ?? null }))
      .sort((a, b) => Number(a.number) - Number(b.number)),
  );
}

function comparable(name: string): string {
  const dot = name.lastIndexOf('.');
  return `${name.slice(0, dot).normalize().toLowerCase()}.${formatOfName(name)}`;
}
