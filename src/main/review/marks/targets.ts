// All that can be pointed at on a frame, from the same parts that the tests measure.
import type { Target, TargetRef } from '../../../common/formats/pin-targets.ts';
import { type Drawing, type Point, plus, scaled } from '../../../common/geometry.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { UNALIGNED } from '../../lots/source/alignment.ts';
import { findMasks } from '../../lots/source/masks.ts';
import { isLack } from '../../measure/finding.ts';
import { outlineOf } from '../../measure/masks/outline.ts';
import { openSubject, subjectOf } from '../../measure/measure.ts';
import { givenMatte } from '../../measure/parts/masks.ts';
import type { Scene, ShownShot } from '../../measure/scene/types.ts';
import type { Clip, Size } from '../../media/clip.ts';

/** The targets on one of a clip's own frames. Their lines are in shares of the whole picture. */
export type TargetsOn = (frame: number) => Target[];

/** Where nothing can be told apart, a pin is on the picture as a whole. Elsewhere a drag may end on paper. */
export const WHOLE_PICTURE: Target = {
  ref: { id: 'picture', kind: 'picture', name: 'the picture' },
  lines: [],
};
const PAPER: Target = { ref: { id: 'paper', kind: 'paper', name: 'bare paper' }, lines: [] };

export async function takeTargets(lot: Lot, take: string, work: Work): Promise<TargetsOn> {
  const { part, facts } = await openSubject(await subjectOf(lot, take, { alignment: UNALIGNED }), work);
  const [scene, shot, motion] = await Promise.all([part('scene'), part('shot'), part('motion')]);
  return (frame) => {
    const pose = isLack(motion) ? {} : (motion.poses[frame] ?? {});
    const joints = Object.entries(pose).map(([name, at]) => target('joint', name, `"${name}"`, [[at]]));
    const rest = isLack(scene) ? [WHOLE_PICTURE] : drawn(scene, isLack(shot) ? null : shot, frame);
    return [...joints, ...rest].map((each) => inShares(each, facts));
  };
}

export async function footageTargets(lot: Lot, footage: Clip, work: Work): Promise<TargetsOn> {
  const masks = await findMasks(lot);
  if (!masks) return () => [WHOLE_PICTURE];
  const matte = await givenMatte(lot, masks, footage, work);
  return (frame) => {
    const outline = outlineOf(matte.silhouettes[frame] ?? [], matte);
    return [inShares(target('subject', 1, 'the subject', outline), matte), WHOLE_PICTURE];
  };
}

function drawn({ cels, exposure, scenery }: Scene, shot: ShownShot | null, frame: number): Target[] {
  // The shot's own camera is the one that it is painted with. Traced scenery is on screen already.
  const camera = (shot?.camera?.[shot.shown[frame] as number] ?? [0, 0]) as Point;
  const strokes = (cels[exposure[frame] as number]?.character ?? []).map((stroke, index) =>
    target('stroke', index + 1, 'a line of the character', [stroke]),
  );
  const objects = scenery.map(({ name, drawings, exposure, parallax }, index) => {
    const drawing = drawings[exposure[frame] as number] ?? [];
    const onScreen = drawing.map((stroke) => stroke.map((point) => plus(point, scaled(camera, parallax))));
    return target('object', index + 1, name, onScreen);
  });
  return [...strokes, ...objects, PAPER];
}

function target(kind: TargetRef['kind'], key: string | number, name: string, lines: Drawing): Target {
  return { ref: { id: `${kind}:${key}`, kind, name }, lines };
}

function inShares({ ref, lines }: Target, { width, height }: Size): Target {
  return { ref, lines: lines.map((line) => line.map(([x, y]) => [x / width, y / height])) };
}
