// From a panel and frame of a blind strip, back to the take or footage that was shown there.
import { isDeepStrictEqual } from 'node:util';
import type { FrameSpan, Placement } from '../../common/formats/placed-mark.ts';
import { flipped, type Gesture, sharesOf } from '../../common/review/index.ts';
import type { Rect, StudioRole } from '../../common/strip.ts';
import { type Clip, pictureOnFrame, type StripTrack } from '../media/index.ts';

/** One panel of a seat's strip, unblinded. */
export interface ShownPanel {
  on: StudioRole;
  track: StripTrack;
  /** With its own timing, which a strip of keys does not keep. */
  clip: Clip;
}

/** Null where the strip has no such frame. A range that runs past its end stops there. */
export function placementOf(shown: ShownPanel, { frame, last_frame = frame }: Gesture): Placement | null {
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
function ownFrames({ track, clip }: ShownPanel, frames: number[]): number[] {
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
