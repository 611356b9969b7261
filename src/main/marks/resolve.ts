// What the studio makes of every mark in a round, as it ends.

import { readFile } from 'node:fs/promises';
import type { PinGuide } from '../../common/formats/pin-guide.ts';
import type { PinTargets, Target } from '../../common/formats/pin-targets.ts';
import type { PlacedMark, Placement } from '../../common/formats/placed-mark.ts';
import type { Receipt } from '../../common/formats/receipt.ts';
import type { Round } from '../../common/formats/round.ts';
import type {
  Failed,
  PinFault,
  Resolved,
  ResolvedPoint,
  TargetRef,
} from '../../common/formats/target-resolution.ts';
import type { CriticMark } from '../../common/formats/verdict.ts';
import { between, type Drawing, distance, minus, neighbours, type Point } from '../../common/geometry.ts';
import { type BlindRole, type Gesture, gestureOf, pointIn, sharesOf } from '../../common/review/index.ts';
import { highest } from '../../common/statistics.ts';
import type { Rect } from '../../common/strip.ts';
import type { Work } from '../../common/work.ts';
import { eachReported } from '../../common/work.ts';
import type { Citation, Lot } from '../lots/index.ts';
import { type StripTrack, stillOf } from '../media/index.ts';
import { type FilledSeat, ROUNDS, readReceipt, verdictOf } from '../rounds/index.ts';
import { formatJson, sha256, unlessRefused } from '../system/index.ts';
import { openPanels, placementOf, type RoundPanel, shownPart, storedPicture } from './panels.ts';

export interface ResolvedMarks {
  /** For the receipt of each verdict that has marks. */
  byVerdict: Map<string, PlacedMark[]>;
  /** What those cite. They tell the sides, so they must not reach the lot before the reveal does. */
  files: Map<string, Buffer>;
}

const NOT_APPLICABLE = { status: 'not_applicable' } as const;

/** Holds a file for the lot, and says how it will be cited. */
export type Keep = (extension: string, bytes: Buffer) => Citation;

const FAULTS: Record<PinFault, string> = {
  nothing_near: 'No line, joint or object is near that place.',
  stale_frame: 'That frame was not in the strip, or its picture has changed since the round opened.',
  outside_picture: 'That place is outside the picture.',
};

/** Raise this when the same pin on the same targets would resolve otherwise. */
const RESOLVER_VERSION = 'sweatbox-pins/1';

/** In pixels of the viewport: half the width of a fingertip. */
const REACH = 22;

/** A joint lies on or among lines, and says more than they do. This near, it comes before them. */
const JOINT_REACH = 10;

const VIEWPORT = { width: 390, height: 844 } as const;

/** Writes nothing, and passes over verdicts whose receipts an earlier closing wrote. */
export async function resolveMarks(
  lot: Lot,
  round: Round,
  seats: FilledSeat[],
  work: Work = {},
): Promise<ResolvedMarks> {
  const resolved: ResolvedMarks = { byVerdict: new Map(), files: new Map() };
  const keep: Keep = (extension, bytes) => {
    const hash = sha256(bytes);
    const file = `${ROUNDS}/${round.id}.pins/${hash}.${extension}`;
    resolved.files.set(file, bytes);
    return { file, sha256: hash };
  };
  const waiting = [];
  for (const { after_side, received } of seats) {
    for (const sent of received) {
      const { marks = [] } = verdictOf(sent);
      if (marks.length > 0 && !(await readReceipt(lot, sent.id)))
        waiting.push({ id: sent.id, after_side, marks });
    }
  }
  const panels = waiting.length > 0 ? await unlessRefused(openPanels(lot, round, work)) : null;
  for (const { id, after_side, marks } of eachReported(waiting, "RowSplit the critics' marks", work)) {
    const placed: PlacedMark[] = [];
    for (const mark of marks) placed.push(await resolveMark(mark, panels?.[after_side], keep, work));
    resolved.byVerdict.set(id, placed);
  }
  return resolved;
}

async function resolveMark(
  mark: CriticMark,
  panels: Map<BlindRole, RoundPanel> | undefined,
  keep: Keep,
  work: Work,
): Promise<PlacedMark> {
  const gesture = gestureOf(mark);
  if (!gesture)
    return { placement: null, resolution: ['key', 'wait'].includes(mark.action) ? NOT_APPLICABLE : null };
  const panel = panels?.get(gesture.picture);
  const placement = panel ? placementOf(panel, gesture) : null;
  if (gesture.action === 'sketch') return { placement, resolution: NOT_APPLICABLE };
  const bound = panel && placement && (await unlessRefused(bindPin(gesture, panel, placement, keep, work)));
  return {
    placement,
    resolution: bound ?? failedPin(gesture, panels && !panel ? 'outside_picture' : 'stale_frame'),
  };
}

/** Binds a pin to what was on screen: three files, each named and cited by its hash. */
async function bindPin(
  pin: Gesture,
  panel: RoundPanel,
  placement: Placement,
  keep: Keep,
  { signal }: Work,
): Promise<Resolved | Failed> {
  const { track, recordHash } = panel;
  const guide = guideFor(track, placement, recordHash);
  const inViewport = (shares: Point): Point => pointIn(guide.picture, shares).map(tidy) as Point;
  const targets = (await panel.targets())(guide.frame).map(({ ref, lines }) => ({
    ref,
    lines: lines.map((line) => line.map(inViewport)),
  }));
  // The frame itself is kept, since another ffmpeg would not decode the same bytes.
  const look = { ...track.look, width: Math.ceil(guide.shown.width), height: Math.ceil(guide.shown.height) };
  const still = await stillOf(track.input.clip, storedPicture(track, pin.frame), look, signal);

  const frame = keep('png', await readFile(still));
  const manifest = keep('guide.json', Buffer.from(formatJson(guide)));
  const set = keep(
    'targets.json',
    Buffer.from(JSON.stringify({ format_version: 1, targets } satisfies PinTargets)),
  );
  const cited = {
    targetSetRef: set.file,
    targetSetHash: set.sha256,
    sourceFrameRef: frame.file,
    sourceFrameHash: frame.sha256,
    guideManifestRef: manifest.file,
    guideManifestHash: manifest.sha256,
  };
  const points = resolvePin(pin, guide, targets);
  if (typeof points === 'string') return { ...failedPin(pin, points), ...cited };
  return {
    status: 'resolved',
    ...cited,
    resolverVersion: RESOLVER_VERSION,
    selection: { ...selectionOf(pin), targets: points.map(({ target }) => target) },
    resolvedPoints: points,
    error: null,
  };
}

function failedPin(pin: Gesture, code: PinFault): Failed {
  return {
    status: 'failed',
    targetSetRef: null,
    targetSetHash: null,
    sourceFrameRef: null,
    sourceFrameHash: null,
    guideManifestRef: null,
    guideManifestHash: null,
    resolverVersion: RESOLVER_VERSION,
    selection: selectionOf(pin),
    resolvedPoints: [],
    error: { code, message: FAULTS[code] },
  };
}

function selectionOf({ to, note = '' }: Gesture): Failed['selection'] {
  return { action: to ? 'drag' : 'tap', targets: [], note };
}

/** What a tap or a drag points at. It needs only the two files that its result cites, so it can be done again. */
export function resolvePin(
  { at, to }: Gesture,
  guide: PinGuide,
  targets: Target[],
): ResolvedPoint[] | PinFault {
  const start = pointIn(guide.panel, at as Point);
  const end = to && pointIn(guide.panel, to);
  const isOutside = (point: Point): boolean =>
    sharesOf(guide.shown, point).some((share) => share < -1e-4 || share > 1 + 1e-4);
  if (isOutside(start) || (end && isOutside(end))) return 'outside_picture';
  const ofKind = (kind: TargetRef['kind']): TargetRef | undefined =>
    targets.find(({ ref }) => ref.kind === kind)?.ref;
  const targetAt = (point: Point): TargetRef | undefined => nearest(targets, point) ?? ofKind('picture');
  const resolved = (role: ResolvedPoint['role'], target: TargetRef, [x, y]: Point): ResolvedPoint => {
    const within = (length: number, side: number): number => tidy(Math.min(Math.max(0, length), side - 1));
    return {
      role,
      target,
      point: { x: within(x, guide.viewport.width), y: within(y, guide.viewport.height) },
    };
  };

  const target = targetAt(start);
  if (!target) return 'nothing_near';
  if (!end) return [resolved('target', target, start)];
  return [
    resolved('from', target, start),
    resolved('to', targetAt(end) ?? (ofKind('paper') as TargetRef), end),
  ];
}

function nearest(targets: Target[], point: Point): TargetRef | undefined {
  const near = targets
    .map(({ ref, lines }) => ({
      ref,
      gap: ref.kind === 'subject' && encloses(lines, point) ? 0 : gapBetween(lines, point),
    }))
    .filter(({ gap }) => gap <= REACH);
  const joints = near.filter(({ ref, gap }) => ref.kind === 'joint' && gap <= JOINT_REACH);
  return highest(joints.length > 0 ? joints : near, ({ gap }) => -gap)?.ref;
}

function gapBetween(lines: Drawing, point: Point): number {
  let least = Infinity;
  for (const line of lines) {
    for (const [index, b] of line.entries()) {
      const a = line[index - 1] ?? b;
      const [along, out] = [minus(b, a), minus(point, a)];
      const share = (out[0] * along[0] + out[1] * along[1]) / (distance(along) ** 2 || 1);
      least = Math.min(least, distance(point, between(a, b, Math.min(1, Math.max(0, share)))));
    }
  }
  return least;
}

/** From inside, a ray crosses the outlines an odd number of times. */
function encloses(outlines: Drawing, [x, y]: Point): boolean {
  const crossed = outlines
    .flatMap((outline) => neighbours(outline))
    .filter(([a, b]) => a[1] > y !== b[1] > y && between(a, b, (y - a[1]) / (b[1] - a[1]))[0] > x);
  return crossed.length % 2 === 1;
}

/** The reference viewport, in which a pin has one place whatever screen it was made on. */
function guideFor(track: StripTrack, { picture, spans }: Placement, recordHash: string): PinGuide {
  const scale = Math.min(VIEWPORT.width / track.panel.width, VIEWPORT.height / track.panel.height);
  const [width, height] = [track.panel.width * scale, track.panel.height * scale];
  const panel = { x: (VIEWPORT.width - width) / 2, y: (VIEWPORT.height - height) / 2, width, height };
  const inViewport = (shares: Rect): Rect => {
    const [x, y] = pointIn(panel, [shares.x, shares.y]).map(tidy) as [number, number];
    return { x, y, width: tidy(shares.width * width), height: tidy(shares.height * height) };
  };
  return {
    format_version: 1,
    viewport: VIEWPORT,
    panel: inViewport({ x: 0, y: 0, width: 1, height: 1 }),
    shown: inViewport(shownPart(track)),
    picture: inViewport(picture),
    record_sha256: recordHash,
    frame: spans[0]?.first as number,
  };
}

/** To a hundredth of a pixel. */
function tidy(length: number): number {
  return Math.round(length * 100) / 100;
}

/** The frames, guides and target sets to which a receipt binds its pins. */
export function pinCitations({ marks = [] }: Receipt): Citation[] {
  return marks.flatMap(({ resolution }) => {
    if (!resolution || resolution.status === 'not_applicable') return [];
    return (['targetSet', 'sourceFrame', 'guideManifest'] as const).flatMap((part) => {
      const [file, sha256] = [resolution[`${part}Ref`], resolution[`${part}Hash`]];
      return file && sha256 ? { file, sha256 } : [];
    });
  });
}
