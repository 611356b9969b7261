// Ranking many takes from answers about two at a time.
import { counted } from './words.ts';

const CIRCLES_TOLD = 3;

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
  /** About how many more comparisons would part the leaders. */
  more_needed: number;
  sentence: string;
  /** Three takes, each preferred to the next and the last to the first: by one critic, or with none, by most. */
  circles: { critic: string | null; takes: string[] }[];
  /** Critics who mostly chose against what the others found. */
  dissenters: { critic: string; agreed: number; answered: number }[];
}

/** A sentence for each dissenter, and for the first few circles. */
export function describeDoubts({ circles, dissenters }: Leaderboard): string[] {
  const untold = circles.length - CIRCLES_TOLD;
  return [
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
