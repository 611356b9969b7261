// The places on the next drawing to which one point may have gone.
import { distance, type Point, plus, scaled } from '../../../common/geometry.ts';
import { DISC, type Grain, grid, type Patch, patchAt, remembered, unlikeness } from './grain.ts';

/** A point on a drawing, and the radians by which it has turned since the first drawing of its span. */
export interface PointPosition {
  at: Point;
  turn: number;
}

export interface Candidate extends PointPosition {
  /** How unlike the point it looks, and a little for having turned or strayed. */
  cost: number;
}

export interface Sight extends PointPosition {
  grain: Grain;
}

interface Template extends Record<keyof Grain, Patch> {
  turn: number;
  strain: number;
}

/** A hoof can tip by a whole radian from one drawing to the next. */
const TURNS = [-1, -0.7, -0.4, -0.2, 0, 0.2, 0.4, 0.7, 1];
const TURN_COST = 0.08;
const STRAY_COST = 0.15;
const SHARE_OF_COARSE = 0.35;
/** In pixels. The leeway grows with the point's stride. */
const [STEP, LEEWAY] = [6, 10];
const OFFSETS = grid(41, 41)
  .map((offset) => scaled(offset, STEP))
  .sort((a, b) => distance(a) - distance(b));
const CANDIDATES = 6;
/** The rest of the rig cannot make up for more than this. */
const MARGIN = 0.3;

const WAYS: Point[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
const LONGEST_WALK = 4;

export class Search {
  readonly #grain: Grain;
  readonly #expected: Point;
  readonly #stride: number;
  readonly #templates: Template[];

  constructor(first: Sight, last: Sight, expected: Point, grain: Grain) {
    const look = (layer: keyof Grain, turn: number): Patch =>
      remembered(
        patchAt(first.grain[layer], DISC, first.at, -turn - last.turn),
        patchAt(last.grain[layer], DISC, last.at, -turn),
      );
    this.#grain = grain;
    this.#expected = expected;
    this.#stride = distance(last.at, expected);
    this.#templates = TURNS.map((turn) => ({
      turn: last.turn + turn,
      strain: TURN_COST * turn ** 2,
      fine: look('fine', turn),
      coarse: look('coarse', turn),
    }));
  }

  /** The best few places, each apart from the others. */
  candidates(): Candidate[] {
    const rough: Omit<Candidate, 'turn'>[] = [];
    for (const each of this.#survey().sort((a, b) => a.cost - b.cost)) {
      if (rough.length === CANDIDATES || each.cost > (rough[0] ?? each).cost + MARGIN) break;
      if (rough.every(({ at }) => distance(at, each.at) > 1.5 * STEP)) rough.push(each);
    }
    return rough.map(({ at }) => {
      const { turn } = this.judge(at);
      return this.judge(descend(at, (near) => this.judge(near, turn).cost, [2]));
    });
  }

  /** A place with this turn, or with whichever suits it best. */
  judge(at: Point, turn?: number): Candidate {
    const fine = patchAt(this.#grain.fine, DISC, at, 0);
    const coarse = patchAt(this.#grain.coarse, DISC, at, 0);
    let best = { at, turn: 0, cost: Infinity };
    for (const template of this.#templates) {
      if (turn !== undefined && turn !== template.turn) continue;
      const cost =
        (1 - SHARE_OF_COARSE) * unlikeness(template.fine, fine) +
        SHARE_OF_COARSE * unlikeness(template.coarse, coarse) +
        template.strain;
      if (cost < best.cost) best = { at, turn: template.turn, cost };
    }
    return { ...best, cost: best.cost + this.#stray(at) };
  }

  /** A coarse look at a grid of places, outwards until distance alone rules them out. */
  #survey(): Omit<Candidate, 'turn'>[] {
    const seen = [];
    let least = Infinity;
    for (const offset of OFFSETS) {
      const at = plus(this.#expected, offset);
      const stray = this.#stray(at);
      if (stray > least + MARGIN / 2) break;
      const patch = patchAt(this.#grain.coarse, DISC, at, 0);
      let cost = Infinity;
      for (const { coarse, strain } of this.#templates)
        cost = Math.min(cost, unlikeness(coarse, patch) + strain + stray);
      seen.push({ at, cost });
      least = Math.min(least, cost);
    }
    return seen;
  }

  /** It grows ever more slowly, so it chooses between likenesses but never holds back a point that has jumped. */
  #stray(at: Point): number {
    return STRAY_COST * Math.log1p((distance(at, this.#expected) / (LEEWAY + this.#stride / 2)) ** 2);
  }
}

/** Walks a little way downhill, in steps of each size in turn. */
export function descend(start: Point, costAt: (at: Point) => number, steps: number[]): Point {
  let best = { at: start, cost: costAt(start) };
  for (const step of steps) {
    for (let walked = 0; walked < LONGEST_WALK; walked++) {
      const from = best;
      for (const way of WAYS) {
        const at = plus(from.at, scaled(way, step));
        const cost = costAt(at);
        if (cost < best.cost) best = { at, cost };
      }
      if (best === from) break;
    }
  }
  return best.at;
}
