// A round's panels, unblinded: what each one showed, and what there is to point at in it.
import type { Target, TargetRef } from '../../common/formats/pin-targets.ts';
import type { Round } from '../../common/formats/round.ts';
import type { Side } from '../../common/formats/seal.ts';
import { type Drawing, type Point, plus, scaled } from '../../common/geometry.ts';
import type { BlindRole } from '../../common/review/index.ts';
import type { StudioRole } from '../../common/strip.ts';
import type { Work } from '../../common/work.ts';
import { findMasks, type Lot, openTake, UNALIGNED } from '../lots/index.ts';
import { givenMatte, isLack, openSubject, subjectOf } from '../measure/index.ts';
import { type Clip, planStrip, type Size } from '../media/index.ts';
import { blindRequests, readLineup } from '../rounds/index.ts';
import { unlessRefused } from '../system/index.ts';
import { outlineOf, type Scene, type ShownShot } from '../vision/index.ts';
import type { ShownPanel } from './placement.ts';

export interface RoundPanel extends ShownPanel {
  /** Of the take's record, or the footage's. */
  recordHash: string;
  /** Tracing is slow, so it waits for the first pin. */
  targets: () => Promise<TargetsOn>;
}

/** By the side that the new take was on. */
type RoundPanels = Record<Side, Map<BlindRole, RoundPanel>>;

/** The targets on one of a clip's own frames. Their lines are in shares of the whole picture. */
type TargetsOn = (frame: number) => Target[];

/** Where nothing can be told apart, a pin is on the picture as a whole. Elsewhere a drag may end on paper. */
const WHOLE_PICTURE: Target = {
  ref: { id: 'picture', kind: 'picture', name: 'the picture' },
  lines: [],
};
const PAPER: Target = { ref: { id: 'paper', kind: 'paper', name: 'bare paper' }, lines: [] };

/** Refuses where a picture has changed since the round opened. */
export async function openPanels(lot: Lot, round: Round, work: Work): Promise<RoundPanels> {
  const [requests, shown] = await Promise.all([blindRequests(lot, round, work), readLineup(lot, round)]);
  const found = new Map<StudioRole, Promise<TargetsOn>>();
  const panelsOf = async (side: Side): Promise<Map<BlindRole, RoundPanel>> => {
    const panels = new Map<BlindRole, RoundPanel>();
    for (const track of planStrip(requests[side]).tracks) {
      const { role } = track.panel;
      const on = role === 'source' ? role : role === side ? 'after' : 'before';
      // A twin's frames are not its take's.
      if (on === 'before' && round.twin) continue;
      const take = on === 'source' ? null : shown[on];
      const { clip } = take ? await openTake(lot, take.record.name, work) : track.input;
      const find = async (): Promise<TargetsOn> =>
        (await unlessRefused(
          take ? takeTargets(lot, take.record.name, work) : footageTargets(lot, clip, work),
        )) ?? (() => [WHOLE_PICTURE]);
      const targets = (): Promise<TargetsOn> =>
        (found.get(on) ?? found.set(on, find()).get(on)) as Promise<TargetsOn>;
      panels.set(role, { on, track, clip, recordHash: shown[on]?.sha256 as string, targets });
    }
    return panels;
  };
  return { A: await panelsOf('A'), B: await panelsOf('B') };
}

/** All that can be pointed at on a frame, from the same parts that the tests measure. */
async function takeTargets(lot: Lot, take: string, work: Work): Promise<TargetsOn> {
  const { part, facts } = await openSubject(await subjectOf(lot, take, { alignment: UNALIGNED }), work);
  const [scene, shot, motion] = await Promise.all([part('scene'), part('shot'), part('motion')]);
  return (frame) => {
    const pose = isLack(motion) ? {} : (motion.poses[frame] ?? {});
    const joints = Object.entries(pose).map(([name, at]) => target('joint', name, `"${name}"`, [[at]]));
    const rest = isLack(scene) ? [WHOLE_PICTURE] : drawn(scene, isLack(shot) ? null : shot, frame);
    return [...joints, ...rest].map((each) => inShares(each, facts));
  };
}

async function footageTargets(lot: Lot, footage: Clip, work: Work): Promise<TargetsOn> {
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
