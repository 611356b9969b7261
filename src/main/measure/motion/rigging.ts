// The poses that came with a take, and which of their points are feet, head and segments.

import rigSchema from '../../../../schemas/rig.schema.json' with { type: 'json' };
import type { RigFile } from '../../../common/formats/rig.ts';
import { between, neighbours } from '../../../common/geometry.ts';
import type { Pose, Rig } from '../../../common/measure/index.ts';
import { Refusal } from '../../../common/refusal.ts';
import {
  findPoseFile,
  type Lot,
  listAt,
  pointName,
  reachJson,
  readRecord,
  readStoredTrack,
} from '../../lots/index.ts';
import { checker } from '../../system/index.ts';
import { isLack } from '../finding.ts';
import type { OpenTestedTake } from '../tested-take.ts';

/** Each list is in order of preference. */
const FEET = ['foot|feet|hoof|hooves|paws?', 'toes?', 'heels?', 'ankles?'];
const HEADS = ['nose', 'muzzle', 'head', 'poll'];
/** Joints that follow each other down a limb, where the rest of their names is alike: knee_l and ankle_l. */
const LIMBS = [
  ['hip', 'knee', 'ankle', 'foot'],
  ['shoulder', 'elbow', 'wrist', 'hand'],
];

/** Each leg hangs from a point this far along a line of the body. */
const LEG_TOPS = [
  ['chest', 'belly_f', 0.25],
  ['chest', 'belly_f', 0.75],
  ['belly_h', 'thigh', 0.25],
  ['belly_h', 'thigh', 0.75],
] as const;

const checkRig = checker<RigFile>(rigSchema);
const checkOwnRig = checker<RigFile>({ ...rigSchema, additionalProperties: false });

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

/** The rig of the public lots' four-legged walkers. */
function isQuadruped(names: Set<string>): boolean {
  return ['hooves.0', 'hooves.3', 'nb', 'rump'].every((name) => names.has(name));
}

function quadrupedRig(names: Set<string>): Rig {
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

function withLegTops(pose: Pose): Pose {
  const tops = LEG_TOPS.flatMap(([from, to, share], leg) =>
    pose[from] && pose[to] ? [[`tops.${leg}`, between(pose[from], pose[to], share)]] : [],
  );
  return { ...pose, ...Object.fromEntries(tops) };
}

/** The poses that came with a take, or that lie beside a public lot's shot. */
export async function readRigFile(lot: Lot): Promise<RigFile | null> {
  // Where the user edits the rig, another field is a slip of the pen. Elsewhere it holds much else.
  const check = lot.canEdit ? checkOwnRig : checkRig;
  const inLowerCase = (value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).map(([name, each]) => [name.toLowerCase(), each]))
      : value;
  return (
    (await readRecord(lot, 'rig.json', (value, what) => check(inLowerCase(value), what)))?.record ?? null
  );
}

/** One row for each frame, or null. */
export async function readPoseRows(tested: OpenTestedTake): Promise<unknown[] | null> {
  const stored = await readStoredTrack(tested.lot, tested.known, 'poses');
  if (stored) return stored;
  const shot = await tested.part('shot');
  if (isLack(shot) || tested.take.clip.isRetimed) return null;
  const path = await findPoseFile(tested.lot, tested.known);
  const file = path && (await reachJson(tested.lot, path));
  const candidates = [listAt(shot, 'joints'), Array.isArray(file) ? file : listAt(file, 'poses')];
  return candidates.find((rows) => rows.length === tested.facts.frames) ?? null;
}
