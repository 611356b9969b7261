// The rig of the public lots' four-legged walkers.
import { between } from '../../../common/geometry.ts';
import type { Pose, Rig } from '../../../common/measure/rig.ts';

/** Each leg hangs from a point this far along a line of the body. */
const LEG_TOPS = [
  ['chest', 'belly_f', 0.25],
  ['chest', 'belly_f', 0.75],
  ['belly_h', 'thigh', 0.25],
  ['belly_h', 'thigh', 0.75],
] as const;

export function isQuadruped(names: Set<string>): boolean {
  return ['hooves.0', 'hooves.3', 'nb', 'rump'].every((name) => names.has(name));
}

export function quadrupedRig(names: Set<string>): Rig {
  return {
    feet: LEG_TOPS.map((_, leg) => `hooves.${leg}`),
    head: ['nose', 'head'].find((name) => names.has(name)) ?? null,
    segments: [
      { name: 'neck', chains: [['head', 'nb']] },
      { name: 'body', chains: [['nb', 'rump']] },
      { name: 'legs', chains: LEG_TOPS.map((_, leg) => [`tops.${leg}`, `knees.${leg}`, `hooves.${leg}`]) },
    ],
  };
}

export function withLegTops(pose: Pose): Pose {
  const tops = LEG_TOPS.flatMap(([from, to, share], leg) =>
    pose[from] && pose[to] ? [[`tops.${leg}`, between(pose[from], pose[to], share)]] : [],
  );
  return { ...pose, ...Object.fromEntries(tops) };
}
