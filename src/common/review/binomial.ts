// How much a count of votes can say. None of it accepts a take.
import { sum } from '../statistics.ts';

export const SIGNIFICANCE = 0.05;
const Z_95 = 1.959964;
/** Outcomes that are equally likely can differ in their last digits. */
const ROUNDING = 1 + 1e-7;

/** The exact two-sided test: the chance of any outcome that is no likelier than this one. */
export function exactTest(successes: number, trials: number, chance = 0.5): number {
  const outcomes = distribution(trials, chance);
  const seen = (outcomes[successes] as number) * ROUNDING;
  return Math.min(1, sum(outcomes.filter((each) => each <= seen)));
}

/** The smallest majority that chance would rarely give, or null where even every vote would not do. */
export function winsNeeded(trials: number): number | null {
  for (let wins = Math.ceil(trials / 2); wins <= trials; wins++) {
    if (exactTest(wins, trials) < SIGNIFICANCE) return wins;
  }
  return null;
}

/** Wilson's 95% interval, with no correction for continuity. */
export function wilsonInterval(successes: number, trials: number): [low: number, high: number] {
  const square = Z_95 ** 2;
  const centre = successes + square / 2;
  const reach = Z_95 * Math.sqrt((successes * (trials - successes)) / trials + square / 4);
  const within = (edge: number): number => Math.min(1, Math.max(0, edge / (trials + square)));
  return [within(centre - reach), within(centre + reach)];
}

/** The chance of each count from 0 to `trials`, by logarithms, since the first can be too small for a double. */
function distribution(trials: number, chance: number): number[] {
  let logarithm = trials * Math.log1p(-chance);
  return Array.from({ length: trials + 1 }, (_, count) => {
    const own = Math.exp(logarithm);
    logarithm += Math.log(((trials - count) * chance) / ((count + 1) * (1 - chance)));
    return own;
  });
}
