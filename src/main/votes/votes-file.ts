// Votes that were gathered elsewhere, as a spreadsheet.
import { personKey } from '../../common/names.ts';
import type { Leaderboard, Vote } from '../../common/ranking.ts';
import { Refusal } from '../../common/refusal.ts';
import { firstFew, inNaturalOrder } from '../../common/words.ts';
import { readTable, type TableRow } from '../system/index.ts';
import { leaderboardOf } from './leaderboard.ts';
import { headToHead, islandsOf } from './strengths.ts';

const MAX_TAKES = 200;
const HEADINGS = {
  a: /^(take)?a$/,
  b: /^(take)?b$/,
  winner: /^winner$/,
  critic: /^critic(name)?$/,
};
/** What people type for a tie. A take of such a name comes first. */
const TIE = /^(|tied?|draw|same|equal|neither|nodifference|[-–—=])$/;

type Row = TableRow<keyof typeof HEADINGS>;

export async function fitVotesFile(path: string): Promise<Leaderboard> {
  const rows = await readTable(path, {
    headings: HEADINGS,
    required: ['a', 'b', 'winner'],
    advice: '"a", "b" and "winner", and "critic" if you like',
  });
  const [take, critic] = [firstSpelling(), firstSpelling()];
  const votes = rows.map((row) => ({ ...voteIn(row, take, path), critic: critic(row.cells.critic) }));
  const names = [...new Set(votes.flatMap(({ a, b }) => [a, b]))].sort(inNaturalOrder);
  if (votes.length === 0) throw new Refusal(`${path} has no votes below its headings.`);
  if (names.length > MAX_TAKES)
    throw new Refusal(`${path} names ${names.length} takes, and the limit is ${MAX_TAKES}.`);
  requireConnected(names, votes, path);
  return leaderboardOf(names, votes);
}

/** Names that differ only in case or spacing are one name, spelt as it first was. */
function firstSpelling(): (name: string) => string {
  const spellings = new Map<string, string>();
  return (name) => {
    const key = personKey(name);
    if (!spellings.has(key)) spellings.set(key, name);
    return spellings.get(key) as string;
  };
}

function voteIn({ number, cells }: Row, spelt: (name: string) => string, path: string): Vote {
  const fault = (what: string): Refusal => new Refusal(`${path}, row ${number}: ${what}`);
  if (!cells.a || !cells.b) throw fault('a vote needs a take under "a" and another under "b".');
  const [a, b, said] = [spelt(cells.a), spelt(cells.b), personKey(cells.winner)];
  if (a === b) throw fault(`"${a}" is compared with itself. Mend the row, or remove it.`);
  const winner = [a, b].find((name) => personKey(name) === said) ?? null;
  if (winner !== null || TIE.test(said)) return { a, b, winner };
  throw fault(`the winner "${cells.winner}" is neither "${a}" nor "${b}". Give one, or nothing for a tie.`);
}

function requireConnected(names: string[], votes: Vote[], path: string): void {
  const pairs = headToHead(names, votes).map(({ pair }) => pair);
  const group = islandsOf(names.length, pairs);
  const groups = [...Map.groupBy(names, (_, take) => group[take]).values()];
  const [most = [], ...apart] = groups.sort((one, other) => other.length - one.length);
  if (apart.length === 0) return;
  const quoted = (takes: string[]): string => firstFew(takes.map((name) => `"${name}"`));
  throw new Refusal(
    `${path}: ${quoted(apart.flat())} were never compared with the rest (${quoted(most)}), so they cannot be put in one order. Add a vote between the groups, or fit each in a file of its own.`,
  );
}
