// Ranking many takes from answers about two at a time.
import type { RoundState } from './review/index.ts';
import { sum } from './statistics.ts';
import { counted, listed } from './words.ts';

export const RANKED_TAKES = { least: 3, most: 12 };
const CIRCLES_TOLD = 3;
/** In log-odds. Takes with the same record differ by rounding alone. */
const LEVEL = 0.005;

export interface Vote {
  a: string;
  b: string;
  /** `a` or `b`, or null for no difference. */
  winner: string | null;
  critic?: string;
}

/** Strengths are in log-odds above the average take. `low` and `high` bound a 95% interval. */
export interface Placing {
  name: string;
  strength: number;
  low: number;
  high: number;
  chance_best: number;
  won: number;
  lost: number;
  tied: number;
}

export interface Leaderboard {
  /** The strongest first. */
  takes: Placing[];
  votes: number;
  /** Null until one take is clearly the best. */
  best: string | null;
  /** About how many more comparisons would part the likeliest best from each of its rivals. */
  more_needed: number;
  sentence: string;
  /** Three takes, each preferred to the next and the last to the first: by one critic, or with none, by most. */
  circles: { critic: string | null; takes: string[] }[];
  /** Critics who mostly chose against what the others found. */
  dissenters: { critic: string; agreed: number; answered: number }[];
}

/** Nothing in it shows an answer, or which pairs were dealt. */
export interface RankingStatus {
  ranking: string;
  state: RoundState;
  opened_at: string;
  /** Oldest first. */
  takes: string[];
  pairs_each: number;
  /** False on any machine but the one that opened it, and so cannot seat critics or close it. */
  sealed_here: boolean;
  /** A seat is `answered` once all its pairs are. `link` is a path on the server, while the seat can be used. */
  seats: { id: string; answered: boolean; pairs_answered: number; link: string | null }[];
  warnings: string[];
}

export interface RankingResults {
  ranking: string;
  state: 'closed' | 'cancelled';
  /** Oldest first. */
  takes: string[];
  headline: string;
  /** People's votes and models' are never pooled. Each is null where none was counted. */
  people: Leaderboard | null;
  models: Leaderboard | null;
  votes: (Vote & { kind: 'human' | 'model'; counted: boolean })[];
  warnings: string[];
}

/** "1 of 3 critics finished, and 9 of 18 pairs answered". */
export function describeAnswered({ seats, pairs_each }: RankingStatus): string {
  const finished = seats.filter(({ answered }) => answered).length;
  const pairs = sum(seats.map(({ pairs_answered }) => pairs_answered));
  return `${finished} of ${counted(seats.length, 'critic')} finished, and ${pairs} of ${seats.length * pairs_each} pairs answered`;
}

const wasJudged = ({ won, lost, tied }: Placing): boolean => won + lost + tied > 0;

/** The two strongest of the takes that were judged, and whether nothing parts them. */
export function topTwo({ takes }: Leaderboard): { leader: string; runnerUp: string; areLevel: boolean } {
  const [first, second] = takes.filter(wasJudged) as [Placing, Placing];
  return { leader: first.name, runnerUp: second.name, areLevel: first.strength - second.strength < LEVEL };
}

/** A sentence for the takes that nobody judged, for each dissenter, and for the first few circles. */
export function describeDoubts({ takes, circles, dissenters }: Leaderboard): string[] {
  const unjudged = takes.filter((take) => !wasJudged(take)).map(({ name }) => name);
  const untold = circles.length - CIRCLES_TOLD;
  return [
    ...(unjudged.length > 0
      ? [
          `No answer that counts is about ${listed(unjudged)}. A take that nobody judged is only guessed to be average.`,
        ]
      : []),
    ...dissenters.map(
      ({ critic, agreed, answered }) =>
        `${critic} disagrees with the rest, and chose as they would in only ${agreed} of ${answered} pairs.`,
    ),
    ...circles
      .slice(0, CIRCLES_TOLD)
      .map(
        ({ critic, takes: [one, two, three] }) =>
          `${critic ?? 'The majority'} went in a circle: ${one} over ${two}, ${two} over ${three}, but ${three} over ${one}.`,
      ),
    ...(untold > 0 ? [`So did ${counted(untold, 'other critic')}. It is usual where takes are close.`] : []),
  ];
}
