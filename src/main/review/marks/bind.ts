// Binds a pin to what was on screen: three files, each named and cited by its hash.
import { readFile } from 'node:fs/promises';
import type { PinTargets } from '../../../common/formats/pin-targets.ts';
import type { Placement } from '../../../common/formats/placed-mark.ts';
import type { Failed, PinFault, Resolved } from '../../../common/formats/target-resolution.ts';
import type { Point } from '../../../common/geometry.ts';
import { type Gesture, pointIn } from '../../../common/review/critic-marks.ts';
import type { Work } from '../../../common/work.ts';
import type { Citation } from '../../lots/citation.ts';
import { stillOf } from '../../media/pictures/poster.ts';
import { formatJson } from '../../system/json.ts';
import { guideFor, tidy } from './guide.ts';
import type { RoundPanel } from './panels.ts';
import { storedPicture } from './placement.ts';
import { RESOLVER_VERSION, resolvePin } from './resolve-pin.ts';

/** Holds a file for the lot, and says how it will be cited. */
export type Keep = (extension: string, bytes: Buffer) => Citation;

const FAULTS: Record<PinFault, string> = {
  nothing_near: 'No line, joint or object is near that place.',
  stale_frame: 'That frame was not in the strip, or its picture has changed since the round opened.',
  outside_picture: 'That place is outside the picture.',
};

export async function bindPin(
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

export function failedPin(pin: Gesture, code: PinFault): Failed {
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
