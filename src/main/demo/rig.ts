// Turns a moment of a walk into the places of an animal's joints.
import { between, distance, type Point, plus } from '../../common/geometry.ts';
import type { Animal } from './animals/animal.ts';
import type { Gait, Step } from './gait.ts';
import { across, rotate } from './shapes.ts';

const STEP_HEIGHT = 17;
const PASTERN: Point = [-7, -13];
/** The far feet stand this much higher in the picture. */
const FAR_SIDE = 5;
/** Half the distance between the tops of a pair of legs. */
const PAIR_SPREAD = 4;

export interface Leg {
  isFore: boolean;
  isFar: boolean;
  top: Point;
  knee: Point;
  fetlock: Point;
  toe: Point;
  curl: number;
}

export interface Skeleton {
  /** Each takes a point of the animal's design to its place in the picture. */
  onBody: (point: Point) => Point;
  onHead: (point: Point) => Point;
  /** The base of the neck, its middle and the head. */
  neck: [Point, Point, Point];
  legs: Leg[];
  tail: Point[];
}

/** `origin` is the point of the ground under the middle of the body. */
export function rig(animal: Animal, motion: Gait, origin: Point): Skeleton {
  const [, height] = animal.shoulder;
  const onBody = ([x, y]: Point): Point =>
    plus(plus(origin, [0, height + motion.bob]), rotate([x, y - height], motion.pitch));
  const base = onBody(animal.neck.base);
  const onNeck = (offset: Point, swing: number): Point =>
    between(base, plus(base, rotate(offset, swing)), motion.neckStretch);
  const head = onNeck(animal.neck.end, motion.neckSwing);
  return {
    onBody,
    onHead: (point) => plus(head, rotate(point, motion.headNod)),
    neck: [base, onNeck(animal.neck.middle, motion.neckSwing * 0.8), head],
    legs: motion.steps.map((step, index) => placeLeg(animal, step, index, origin, onBody)),
    tail: hangTail(onBody(animal.tail.root), animal.tail.length, motion.tail),
  };
}

/** The pose by the names that quadruped rigs use, for the tests of feet, bones and smoothness. */
export function describePose(animal: Animal, { onBody, onHead, neck, legs }: Skeleton): object {
  const beside = (joint: Point, side: number): Point => onBody(plus(joint, [2 * PAIR_SPREAD * side, 0]));
  return {
    head: neck[2],
    nose: onHead(animal.nose),
    nb: neck[0],
    chest: beside(animal.shoulder, 1),
    belly_f: beside(animal.shoulder, -1),
    belly_h: beside(animal.hip, 1),
    thigh: beside(animal.hip, -1),
    rump: onBody(plus(animal.tail.root, [6, -4])),
    tailroot: onBody(animal.tail.root),
    hooves: legs.map((leg) => leg.toe),
    knees: { ...legs.map((leg) => leg.knee) },
  };
}

function placeLeg(animal: Animal, step: Step, index: number, origin: Point, onBody: Skeleton['onBody']): Leg {
  const isFore = index < 2;
  const isFar = index % 2 === 1;
  const rest = plus(isFore ? animal.shoulder : animal.hip, [isFar ? -PAIR_SPREAD : PAIR_SPREAD, 0]);
  const top = onBody(rest);
  const ground = plus(origin, [
    rest[0] + step.ahead * animal.stride + (isFore ? 6 : 0),
    isFar ? -FAR_SIDE : 0,
  ]);
  const toe = plus(ground, [0, -step.lift * STEP_HEIGHT * (isFore ? 1 : 0.7)]);
  const fetlock = plus(toe, rotate(PASTERN, step.curl));
  // A real shoulder slides to keep a loaded leg straight. Bones that give a little stand in for it.
  const length = distance(top, plus(ground, PASTERN)) * (isFore ? 1.003 : 1.025);
  return { isFore, isFar, top, knee: bend(top, fetlock, length, isFore), fetlock, toe, curl: step.curl };
}

/** Inverse kinematics for two equal bones. A knee bends forwards and a hock backwards. */
function bend(top: Point, foot: Point, length: number, forwards: boolean): Point {
  const out = Math.sqrt(Math.max(0, length ** 2 - distance(top, foot) ** 2)) / 2;
  return plus(between(top, foot, 0.5), across(top, foot, forwards ? out : -out));
}

function hangTail(root: Point, length: number, swings: number[]): Point[] {
  let end = root;
  const links = swings.map((swing, link) => {
    end = plus(end, rotate([0, length / swings.length], 0.22 + 0.85 / (1 + 2 * link) + swing));
    return end;
  });
  return [root, ...links];
}
