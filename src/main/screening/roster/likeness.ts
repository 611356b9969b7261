// Whether two names could be one person's. Pure.
import { slug } from '../../../common/names.ts';

const LONG_NAME = 8;
const SHORTEST_PREFIX = 3;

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
