// A round's panels, unblinded: which take and frame each showed, and what there is to point at in it.

import { isDeepStrictEqual } from 'node:util';
import type { Target, TargetRef } from '../../common/formats/pin-targets.ts';
import type { FrameSpan, Placement } from '../../common/formats/placed-mark.ts';
import type { Round } from '../../common/formats/round.ts';
import type { Side } from '../../common/formats/seal.ts';
import { type Drawing, type Point, plus, scaled } from '../../common/geometry.ts';
import type { BlindRole } from '../../common/review/index.ts';
import { flipped, type Gesture, sharesOf } from '../../common/review/index.ts';
import type { Rect, StudioRole } from '../../common/strip.ts';
import type { Work } from '../../common/work.ts';
import { findMasks, type Lot, openTake, UNALIGNED } from '../lots/index.ts';
import { givenMatte, isLack, openSubject, subjectOf } from '../measure/index.ts';
import { type Clip, pictureOnFrame, planStrip, type Size, type StripTrack } from '../media/index.ts';
import { blindRequests, readLineup } from '../rounds/index.ts';
import { unlessRefused } from '../system/index.ts';
import { outlineOf, type Scene, type ShownShot } from '../vision/index.ts';

export interface RoundPanel {
  on: StudioRole;
  track: StripTrack;
  /** With its own timing, which a strip of keys does not keep. */
  clip: Clip;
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

/** Null where the strip has no such frame. A range that runs past its end stops there. */
export function placementOf(shown: RoundPanel, { frame, last_frame = frame }: Gesture): Placement | null {
  const marked = [...shown.track.shown.keys()].slice(frame, last_frame + 1);
  if (marked.length === 0) return null;
  return {
    on: shown.on,
    spans: spansOf(ownFrames(shown, marked)),
    first_number: shown.clip.firstNumber,
    picture: wholePicture(shown.track),
  };
}

export function storedPicture({ pictures, shown }: StripTrack, frame: number): number {
  return pictures.start + (shown[frame] as number);
}

/** The part of the panel that is not blank margin, in shares of the panel. */
export function shownPart({ panel, look, x }: StripTrack): Rect {
  return { x: (x - panel.x) / panel.width, y: 0, width: look.width / panel.width, height: 1 };
}

/** A key that is held over its inbetweens is marked on its own frame, and not on one that it hides. */
function ownFrames({ track, clip }: RoundPanel, frames: number[]): number[] {
  const hasOwnTiming = isDeepStrictEqual(track.input.clip.starts, clip.starts);
  return frames.map((frame) => {
    const [own, picture] = [track.ownFrames[frame] as number, storedPicture(track, frame)];
    if (hasOwnTiming && pictureOnFrame(clip.starts, own) === picture) return own;
    return Math.min(Math.round(clip.starts[picture] as number), clip.frames - 1);
  });
}

/** Frames that the strip skipped are covered too. Only a cycle goes back, and one whole turn covers all of it. */
function spansOf(frames: number[]): FrameSpan[] {
  const turns: FrameSpan[] = [];
  for (const frame of frames) {
    const turn = turns.at(-1);
    if (turn && frame >= turn.last) turn.last = frame;
    else turns.push({ first: frame, last: frame });
  }
  const [opening, next] = turns as [FrameSpan, FrameSpan?];
  if (!next || next.first >= opening.first) return [opening];
  return [opening, { first: next.first, last: Math.min(next.last, opening.first - 1) }];
}

function wholePicture(track: StripTrack): Rect {
  const { clip, flip, crop = { x: 0, y: 0, width: clip.width, height: clip.height } } = track.input;
  const part = flip ? flipped(shownPart(track)) : shownPart(track);
  const [left, top] = sharesOf(crop, [0, 0]);
  return {
    x: part.x + left * part.width,
    y: top,
    width: (part.width * clip.width) / crop.width,
    height: clip.height / crop.height,
  };
}
