// Finds the moment of the footage that each drawing shows. Time counts in the take's frames.
import { distance } from '../../../common/geometry.ts';
import { clamp, highest, lowest, mean, median, sum } from '../../../common/statistics.ts';
import { scatter } from '../sampling.ts';
import type { HeldPosture, Posture } from './posture.ts';

export interface Course {
  /** For each drawing, the moment that it shows. Null where that is outside the footage, or has no subject. */
  moments: (number | null)[];
  /** How alike the two then move: 1 at best, and about 0 for unrelated moves. */
  fit: number;
}

/** The subject hardly moves; the take's poses are not the footage's; they fit as well early as late. */
export type Mismatch = 'still' | 'unlike' | 'ambiguous';

interface Comparison {
  drawn: HeldPosture[];
  filmed: (Posture | null)[];
  fps: number;
  /** Whether it counts where in the picture the two are. */
  isPlaced: boolean;
  /** A ball keeps its shape, so only its place tells the time. This is how far it ranges, or else null. */
  travel: number | null;
}

type Pair = [drawn: Posture, filmed: Posture];
type Trial = Course & { score: number; lag: number };

export const FEWEST_DRAWINGS = 4;
/** A subject is rigid if its shape varies by less than this share, and still if it also ranges over less than this many radii. */
const [RIGID, STILL] = [0.04, 0.1];
/** A take follows the footage if it fits by `least`, and by `chance` more for one drawing: a few fit anything. */
const FOLLOWS = { least: 0.4, chance: 1 };
/** The drawings with which the whole footage is searched, and the best places that are then looked at closely. */
const [SCOUTS, PLACES] = [48, 4];
/** This share of the take, or of the footage if that is shorter, must overlap the other. */
const OVERLAP = 0.5;
// Costs are in units of fit, for one frame.
/** For being this many radii or more from the subject, and for lying outside the footage. */
const [PLACE, FAR, OUTSIDE] = [0.3, 3, 0.1];
/** For each frame by which the lag changes, and for each that it is from the place being tried. */
const [SLIP, PULL] = [0.15, 0.0005];
/** A longer hold is no more evidence. */
const HEAVIEST = 3;
/** A score this near to the best fits about as well. */
const AS_GOOD = 0.05;
/** In seconds: how far the lag may wander, and how much of the footage may be skipped between two drawings. */
const [WANDER, SKIP] = [3, 0.5];
/** Keeps a pose that is nearly the usual one from being magnified. */
const SOFTENING = 0.1;

export function align(
  drawn: HeldPosture[],
  filmed: (Posture | null)[],
  fps: number,
  isPlaced: boolean,
): Course | Mismatch {
  const seen = filmed.filter((posture) => posture !== null);
  const { usual, spread } = usualShape(seen);
  const isRigid = spread < RIGID * Math.sqrt(product(usual, usual));
  const travel = isRigid ? travelOf(seen) : null;
  if (travel !== null && (!isPlaced || travel < STILL * median(seen.map(({ radius }) => radius))))
    return 'still';

  const comparison = { drawn, filmed, fps, isPlaced, travel };
  const trials = trialsOf(comparison).filter(({ fit, moments }) => {
    const count = moments.filter((moment) => moment !== null).length;
    return fit >= FOLLOWS.least + FOLLOWS.chance / count;
  });
  const best = highest(trials, ({ score }) => score);
  if (!best) return 'unlike';
  const rivals = trials.filter(({ score }) => score >= best.score - AS_GOOD);
  const least = lowest(rivals, ({ lag }) => Math.abs(lag)) as Trial;
  const isNear = ({ lag }: Trial): boolean => Math.abs(lag - least.lag) <= fps / 4;
  // A move that repeats fits as well a stride on. The least lag stands, unless one the other way is much the same.
  if (rivals.some((rival) => !isNear(rival) && Math.abs(rival.lag + least.lag) < Math.abs(least.lag) / 2))
    return 'ambiguous';
  const { moments, fit } = highest(rivals.filter(isNear), ({ score }) => score) as Trial;
  return { moments, fit };
}

/** How well the poses alone follow any part of the footage. 0 where there are too few to tell. */
export function bestFit(drawn: HeldPosture[], filmed: (Posture | null)[], fps: number): number {
  return Math.max(
    0,
    ...trialsOf({ drawn, filmed, fps, isPlaced: false, travel: null }).map(({ fit }) => fit),
  );
}

function trialsOf(comparison: Comparison): Trial[] {
  return [...new Set([0, ...likelyLags(comparison)])].flatMap((lag) => follow(comparison, lag) ?? []);
}

/** The steady lags at which the take fits best, anywhere in the footage, and the least of those that fit as well. */
function likelyLags(comparison: Comparison): number[] {
  const { drawn, filmed } = comparison;
  const scouts = scatter(drawn, SCOUTS);
  const scored: { lag: number; score: number }[] = [];
  for (let lag = (drawn[0]?.due ?? 0) - filmed.length; lag <= (drawn.at(-1)?.due ?? 0); lag++) {
    const moments = scouts.map(({ due }) => due - lag);
    scored.push({ lag, score: judge(comparison, scouts, moments)?.score ?? -Infinity });
  }
  const peaks = scored
    .filter(
      ({ score }, at) =>
        score > (scored[at - 1]?.score ?? -Infinity) && score >= (scored[at + 1]?.score ?? -Infinity),
    )
    .sort((a, b) => b.score - a.score);
  const asGood = peaks.filter(({ score }) => score >= (peaks[0]?.score ?? 0) - AS_GOOD);
  const nearest = asGood.sort((a, b) => Math.abs(a.lag) - Math.abs(b.lag)).slice(0, 2);
  return [...peaks.slice(0, PLACES), ...nearest].map(({ lag }) => lag);
}

/** How well the drawings fit those moments. Null where too few of them are in the footage. */
function judge(
  comparison: Comparison,
  drawn: HeldPosture[],
  moments: number[],
): { fit: number; score: number } | null {
  const { filmed, travel } = comparison;
  const pairs = pairsOf(drawn, filmed, moments);
  const length = (drawn.at(-1)?.due ?? 0) - (drawn[0]?.due ?? 0) + 1;
  const footage = filmed.findLastIndex(Boolean) - filmed.findIndex(Boolean) + 1;
  const inside = moments.filter((moment) => filmed[moment]);
  const share = ((inside.at(-1) ?? 0) - (inside[0] ?? 0) + 1) / Math.min(length, footage);
  const isTooLittle = pairs.length < OVERLAP * drawn.length && share < OVERLAP;
  if (pairs.length < FEWEST_DRAWINGS || isTooLittle) return null;
  const fit = travel === null ? correlation(pairs) : 1 - mean(pairs.map((pair) => strayOf(pair, travel)));
  const astray = mean(pairs.map((pair) => placeCost(comparison, pair)));
  return { fit, score: fit - astray - OUTSIDE * (1 - pairs.length / drawn.length) };
}

/** The best course near a steady lag. It is found twice, since the first shows which of the footage to compare with. */
function follow(comparison: Comparison, lag: number): Trial | null {
  const { drawn, filmed } = comparison;
  let moments = drawn.map(({ due }) => due - lag);
  for (let pass = 0; pass < 2; pass++) {
    const pairs = pairsOf(drawn, filmed, moments);
    if (pairs.length < FEWEST_DRAWINGS) return null;
    moments = cheapestCourse(comparison, lag, costFinder(comparison, pairs));
  }
  const judged = judge(comparison, drawn, moments);
  if (!judged) return null;
  const lags = drawn.map(({ due }, index) => due - (moments[index] as number));
  const slips = sum(lags.slice(1).map((each, at) => slipCost(each - (lags[at] as number), drawn[at])));
  const weight = sum(drawn.map(({ hold }) => Math.min(hold, HEAVIEST)));
  return {
    moments: moments.map((moment) => (filmed[moment] ? moment : null)),
    fit: judged.fit - slips / weight,
    score: judged.score - slips / weight,
    lag: median(lags),
  };
}

/** Viterbi's method, over the lags near `around`. The footage never runs backwards. */
function cheapestCourse(
  { drawn, fps }: Comparison,
  around: number,
  costOf: (drawing: HeldPosture, moment: number) => number | null,
): number[] {
  const reach = Math.ceil(WANDER * fps);
  const momentOf = ({ due }: HeldPosture, state: number): number => due - around - reach + state;
  const costs = drawn.map((drawing) =>
    Array.from({ length: 2 * reach + 1 }, (_, state) => costOf(drawing, momentOf(drawing, state))),
  );
  // Outside the footage nothing speaks for a drawing or against it, so it costs a little more than a usual match.
  const matches = costs
    .map((row) => Math.min(...row.map((cost) => cost ?? Infinity)))
    .filter(Number.isFinite);
  const unknown = median(matches) + 2 * OUTSIDE;
  let totals: number[] = [];
  const origins = drawn.map((drawing, index) => {
    const before = drawn[index - 1];
    const gap = drawing.due - (before?.due ?? 0);
    const from = new Int32Array(2 * reach + 1);
    totals = (costs[index] ?? []).map((cost, state) => {
      let least = before ? Infinity : 0;
      const first = Math.max(0, state - gap - Math.ceil(SKIP * fps));
      for (let was = first; was <= state + gap && was < totals.length; was++) {
        const total = (totals[was] as number) + slipCost(state - was, before);
        if (total < least) [least, from[state]] = [total, was];
      }
      return least + Math.min(drawing.hold, HEAVIEST) * ((cost ?? unknown) + PULL * Math.abs(state - reach));
    });
    return from;
  });
  let state = totals.indexOf(Math.min(...totals));
  const moments: number[] = [];
  for (let index = drawn.length - 1; index >= 0; index--) {
    moments[index] = momentOf(drawn[index] as HeldPosture, state);
    state = origins[index]?.[state] as number;
  }
  return moments;
}

/** The lag changes more freely after a long hold. */
function slipCost(frames: number, after: HeldPosture | undefined): number {
  return (SLIP * Math.abs(frames)) / Math.sqrt(after?.hold ?? 1);
}

/** Each side is taken less its usual shape over these pairs, so that only what moves counts, and not how it is drawn. */
function costFinder(
  comparison: Comparison,
  pairs: Pair[],
): (drawing: HeldPosture, moment: number) => number | null {
  const { filmed, travel } = comparison;
  const [ofDrawn, ofFilmed] = [departures(pairs.map(([a]) => a)), departures(pairs.map(([, b]) => b))];
  return (drawing, moment) => {
    const subject = filmed[moment];
    if (!subject) return null;
    if (travel !== null) return strayOf([drawing, subject], travel);
    const [a, b] = [ofDrawn(drawing), ofFilmed(subject)];
    return (a.square + b.square) / 2 - product(a.shape, b.shape) + placeCost(comparison, [drawing, subject]);
  };
}

/** How any posture departs from the usual one of these, at about unit length. */
function departures(postures: Posture[]): (posture: Posture) => { shape: Float32Array; square: number } {
  const { usual, spread } = usualShape(postures);
  const known = new Map<Posture, { shape: Float32Array; square: number }>();
  return (posture) => {
    let departure = known.get(posture);
    if (departure) return departure;
    const own = posture.shape.map((cell, at) => cell - (usual[at] as number));
    const length = Math.sqrt(product(own, own) + SOFTENING * spread ** 2) || 1;
    const shape = own.map((cell) => cell / length);
    departure = { shape, square: product(shape, shape) };
    known.set(posture, departure);
    return departure;
  };
}

function correlation(pairs: Pair[]): number {
  const [a, b] = [usualShape(pairs.map(([drawn]) => drawn)), usualShape(pairs.map(([, filmed]) => filmed))];
  const both = mean(pairs.map(([drawn, filmed]) => product(drawn.shape, filmed.shape)));
  return a.spread * b.spread > 1e-3 ? (both - product(a.usual, b.usual)) / (a.spread * b.spread) : 0;
}

function usualShape(postures: Posture[]): { usual: Float64Array; spread: number } {
  const usual = new Float64Array(postures[0]?.shape.length ?? 0);
  for (const { shape } of postures)
    for (let at = 0; at < usual.length; at++)
      usual[at] = (usual[at] as number) + (shape[at] as number) / postures.length;
  const square = mean(postures.map(({ shape }) => product(shape, shape)));
  return { usual, spread: Math.sqrt(Math.max(0, square - product(usual, usual))) };
}

function travelOf(postures: Posture[]): number {
  const along = (axis: 0 | 1): number => mean(postures.map(({ centre }) => centre[axis]));
  const middle = [along(0), along(1)] as [number, number];
  return mean(postures.map(({ centre }) => distance(centre, middle)));
}

function strayOf([drawn, filmed]: Pair, travel: number): number {
  return Math.min(1, distance(drawn.centre, filmed.centre) / Math.min(travel, FAR * filmed.radius));
}

function placeCost({ isPlaced }: Comparison, [drawn, filmed]: Pair): number {
  return isPlaced ? PLACE * clamp(distance(drawn.centre, filmed.centre) / (FAR * filmed.radius), 0, 1) : 0;
}

function pairsOf(drawn: Posture[], filmed: (Posture | null)[], moments: number[]): Pair[] {
  return drawn.flatMap((drawing, index) => {
    const subject = filmed[moments[index] as number];
    return subject ? [[drawing, subject] as Pair] : [];
  });
}

function product(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += (a[at] as number) * (b[at] as number);
  return total;
}
