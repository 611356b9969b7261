// Which of a pose file's points are feet, head and segments.
import type { RigFile } from '../../../common/formats/rig.ts';
import { neighbours } from '../../../common/geometry.ts';
import type { Pose, Rig } from '../../../common/measure/rig.ts';
import { Refusal } from '../../../common/refusal.ts';
import { pointName } from '../../lots/takes/pose-rows.ts';
import { isQuadruped, quadrupedRig, withLegTops } from './quadruped.ts';

/** Each list is in order of preference. */
const FEET = ['foot|feet|hoof|hooves|paws?', 'toes?', 'heels?', 'ankles?'];
const HEADS = ['nose', 'muzzle', 'head', 'poll'];
/** Joints that follow each other down a limb, where the rest of their names is alike: knee_l and ankle_l. */
const LIMBS = [
  ['hip', 'knee', 'ankle', 'foot'],
  ['shoulder', 'elbow', 'wrist', 'hand'],
];

/** What the lot's rig.json leaves unsaid is told from the points' names. */
export function rigPoses(poses: Pose[], stated: RigFile | null): { rig: Rig; poses: Pose[] } {
  const names = new Set(poses.flatMap((pose) => Object.keys(pose)));
  const known = (typed: string): string => {
    if (names.has(pointName(typed))) return pointName(typed);
    throw new Refusal(
      `rig.json names the point "${typed}", which no pose has. They have ${[...names].join(', ')}.`,
    );
  };
  const usual = isQuadruped(names) ? quadrupedRig(names) : rigByNames([...names]);
  const bones = stated?.bones && Object.entries(stated.bones);
  return {
    rig: {
      feet: stated?.contacts?.map(known) ?? usual.feet,
      head: stated?.head ? known(stated.head) : usual.head,
      segments: bones?.map(([name, chain]) => ({ name, chains: [chain.map(known)] })) ?? usual.segments,
    },
    poses: isQuadruped(names) ? poses.map(withLegTops) : poses,
  };
}

function rigByNames(names: string[]): Rig {
  const firstNamed = (words: string[]): string[] =>
    words
      .map((word) => new RegExp(`(^|[^a-z]|left|right)(${word})($|[^a-z]|left|right|[lr]$)`))
      .map((pattern) => names.filter((name) => pattern.test(name)))
      .find((found) => found.length > 0) ?? [];
  const chains = LIMBS.flatMap((joints) => {
    const hinge = joints[1] as string;
    return names
      .filter((name) => name.includes(hinge))
      .flatMap((name) => {
        const limb = joints.flatMap(
          (joint) => [name.replace(hinge, joint), joint].find((each) => names.includes(each)) ?? [],
        );
        return neighbours(limb);
      });
  });
  return {
    feet: firstNamed(FEET),
    head: firstNamed(HEADS)[0] ?? null,
    segments: chains.map((chain) => ({ name: chain.join(' to '), chains: [chain] })),
  };
}
