// How far a take runs behind the footage, judged by the whole move. One step looks much like the next, so a
// landing alone cannot say which of the footage's it answers.
import { distance, type Point } from '../../../common/geometry.ts';
import { mean, sum } from '../../../common/statistics.ts';
import type { LowPoints } from './feet.ts';

interface Pose {
  body: Point;
  /** Its underside, less the clip's usual one, so that only what moves counts and not how it is drawn. */
  shape: number[];
}

/** In seconds: the longest lag that is looked for, and how far off a moment counts half as much. */
const [LONGEST, NEARBY] = [3, 1];
/** What it costs, in correlation, for the body to be a height or more from the subject's. */
const PLACE = 0.3;
/** A take whose legs correlate less than this with the footage's, at any lag, does not follow it. */
const FOLLOWS = 0.3;
/** A lag whose score is this near to the best one's fits about as well. */
const AS_GOOD = 0.05;
/** In heights of the subject. */
const ABREAST = 0.1;

/** For any time, in frames, the lag around it. Null where the move does not tell. */
export function lagFinder(
  footage: (LowPoints | null)[],
  take: (LowPoints | null)[],
  fps: number,
): (time: number) => number | null {
  const [filmed, drawn] = [posesOf(footage), posesOf(take)];
  const longest = Math.floor(Math.min(LONGEST * fps, 0.6 * footage.length));
  const trials = Array.from({ length: 2 * longest + 1 }, (_, index) => {
    const lag = index - longest;
    const pairs = filmed.flatMap((one, at) => {
      const other = drawn[at + lag];
      if (!one || !other) return [];
      const [a, b] = [one.shape, other.shape];
      const apart = Math.min(1, distance(one.body, other.body));
      return { at, both: dot(a, b), filmed: dot(a, a), drawn: dot(b, b), apart };
    });
    return { lag, pairs };
  });
  return (time) => {
    const scored = trials.map(({ lag, pairs }) => {
      const weights = pairs.map(({ at }) => 1 / (1 + ((at - time) / (NEARBY * fps)) ** 2));
      const total = (field: keyof (typeof pairs)[number]): number =>
        dot(
          weights,
          pairs.map((pair) => pair[field]),
        );
      const fit = total('both') / Math.sqrt(total('filmed') * total('drawn')) || 0;
      const apart = total('apart') / sum(weights) || 0;
      return { lag, fit, apart, score: fit - PLACE * apart };
    });
    const peaks = scored.filter(
      ({ fit, score }, at) =>
        fit >= FOLLOWS &&
        score > (scored[at - 1]?.score ?? -Infinity) &&
        score >= (scored[at + 1]?.score ?? -Infinity),
    );
    const best = Math.max(...peaks.map(({ score }) => score));
    const [nearest, ...others] = peaks
      .filter(({ score }) => score >= best - AS_GOOD)
      .map(({ lag }) => lag)
      .sort((a, b) => Math.abs(a) - Math.abs(b));
    if (nearest === undefined) {
      // Legs that move otherwise are still in step if the body keeps pace with a subject that travels.
      const level = scored.filter(({ apart }) => apart < ABREAST).map(({ lag }) => lag);
      return level.includes(0) && level.every((lag) => Math.abs(lag) < fps / 2) ? 0 : null;
    }
    // A move that repeats fits as well a stride later. The least lag stands only if it is clearly the least.
    const isRival = (lag: number): boolean =>
      Math.abs(lag - nearest) > fps / 4 && Math.abs(lag) < 2 * Math.abs(nearest);
    return others.some(isRival) ? null : nearest;
  };
}

function posesOf(stances: (LowPoints | null)[]): (Pose | null)[] {
  const seen = stances.filter((stance) => stance !== null);
  const usual = (seen[0]?.underside ?? []).map((_, at) =>
    mean(seen.map(({ underside }) => underside[at] as number)),
  );
  return stances.map(
    (stance) =>
      stance && {
        body: stance.body,
        shape: stance.underside.map((depth, at) => depth - (usual[at] as number)),
      },
  );
}

function dot(a: number[], b: number[]): number {
  return a.reduce((total, each, at) => total + each * (b[at] as number), 0);
}
