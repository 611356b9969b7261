// Chooses the places of all of a figure's points together, so that each limb stays in one piece.

import { between, distance, minus, type Point } from '../../../common/geometry.ts';
import { lowest, sum } from '../../../common/statistics.ts';
import { type Grain, grid, type Patch, type Pattern, patchAt, remembered, unlikeness } from './grain.ts';
import { type Candidate, descend, type Search } from './search.ts';

const SHARE_OF_BONE = 0.5;

export interface Joint {
  name: string;
  candidates: Candidate[];
  /** Absent where the point is marked. */
  search?: Search;
  bone?: { from: string; cost: BoneCost };
}

interface Choice {
  cost: number;
  chosen: [string, Candidate][];
}

type Ends = [from: Point, to: Point];
type BoneCost = (ends: Ends) => number;

export interface SeenBone {
  grain: Grain;
  ends: Ends;
}

const ALONG = 8;
/** One unit long, and wide enough for both outlines of a limb. */
const STRIP: Pattern = grid(ALONG, 5).map(([x, y]) => ({
  x: x / ALONG,
  y: 2 * y,
  weight: Math.exp(-(y * y) / 4),
}));
const LOOK_COST = 0.8;
const STRETCH_COST = 0.12;
/** A segment's length is let off this many pixels, and this share of itself. */
const [SLACK, SHARE_OF_SLACK] = [4, 0.08];

export function fit(joints: Joint[]): Map<string, Candidate> {
  const roots = joints.filter(({ bone }) => !bone);
  const chosen = new Map(roots.flatMap((root) => cheapest(choicesFor(root, joints)).chosen));
  const placeOf = (name: string): Point => (chosen.get(name) as Candidate).at;
  for (const { name, search, bone } of joints) {
    if (!search) continue;
    const { at: start, turn } = chosen.get(name) as Candidate;
    const children = joints.filter((child) => child.bone?.from === name);
    const costAt = (at: Point): number =>
      search.judge(at, turn).cost +
      (bone?.cost([placeOf(bone.from), at]) ?? 0) +
      sum(children.map((child) => child.bone?.cost([at, placeOf(child.name)]) ?? 0));
    chosen.set(name, search.judge(descend(start, costAt, [1.5, 0.5, 0.25]), turn));
  }
  // A point that looks right at the end of a limb that looks wrong is no sure thing.
  return new Map(
    joints.map(({ name, bone }) => {
      const own = chosen.get(name) as Candidate;
      return [
        name,
        { ...own, cost: own.cost + SHARE_OF_BONE * (bone?.cost([placeOf(bone.from), own.at]) ?? 0) },
      ];
    }),
  );
}

/** For each of a joint's candidates, the best places of all that hangs from it. The rig is a tree, so this is exact. */
function choicesFor({ name, candidates }: Joint, joints: Joint[]): Choice[] {
  const limbs = joints
    .filter(({ bone }) => bone?.from === name)
    .map((child) => ({ child, choices: choicesFor(child, joints) }));
  return candidates.map((candidate) => {
    const below = limbs.map(({ child, choices }) =>
      cheapest(
        choices.map(({ cost, chosen }, index) => ({
          cost: cost + (child.bone?.cost([candidate.at, (child.candidates[index] as Candidate).at]) ?? 0),
          chosen,
        })),
      ),
    );
    return {
      cost: candidate.cost + sum(below.map(({ cost }) => cost)),
      chosen: [[name, candidate], ...below.flatMap(({ chosen }) => chosen)],
    };
  });
}

function cheapest(choices: Choice[]): Choice {
  return lowest(choices, ({ cost }) => cost) as Choice;
}

/**
 * How well two places would do as the ends of one segment of the rig. A change of length costs ever less for
 * each pixel more, so a limb that was drawn too long is found so.
 */
export function boneCost(first: SeenBone, last: SeenBone, length: number, grain: Grain): BoneCost {
  const template = remembered(stripOf(first), stripOf(last));
  return (ends) => {
    const stretch = Math.log1p(((distance(...ends) - length) / (SLACK + SHARE_OF_SLACK * length)) ** 2);
    return LOOK_COST * unlikeness(template, stripOf({ grain, ends })) + STRETCH_COST * stretch;
  };
}

function stripOf({ grain: { fine }, ends: [from, to] }: SeenBone): Patch {
  const [x, y] = minus(to, from);
  return patchAt(fine, STRIP, between(from, to, 0.5), Math.atan2(y, x), distance(from, to) / fine.cell);
}
