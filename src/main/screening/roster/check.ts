// A typed roster beside a screening's authors. An author who goes unrecognised would judge their own shot.
import schema from '../../../../schemas/screening.schema.json' with { type: 'json' };
import type { Person, ScreenedShot } from '../../../common/formats/screening.ts';
import { personKey } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { authorsOf, type RosterCheck } from '../../../common/review/screening.ts';
import { counted, listed } from '../../../common/words.ts';
import { couldBeOnePerson } from './likeness.ts';
import { parseNames } from './parse.ts';

export interface Roster {
  /** As typed or pasted. Unset for the authors themselves. */
  text?: string;
  /** For each author whose name is not on it: who they are, or null for one who is not a critic. */
  authors?: { author: string; person: string | null }[];
}

const MAX_PEOPLE = schema.properties.terms.properties.people.maxItems;
const MAX_NAME_LENGTH = 80;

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
    'So that nobody judges their own shot, say who each is with --same "AUTHOR=NAME", or --absent "AUTHOR".';
  throw new Refusal([...unsettled, advice].join('\n'));
}
