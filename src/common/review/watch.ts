// What counts as having watched. The critic's page and the server apply the same rule.
import type { Side } from '../formats/seal.ts';
import type { PanelWatch } from '../formats/verdict.ts';
import { framesPerSecond, type Rate } from '../rate.ts';
import type { Showing } from './showing.ts';

export type BlindRole = Side | 'source';

export interface Timing {
  fps: Rate;
  frames: number;
  /** One pass is then enough, however short. */
  viewing?: 'once' | 'stills';
}

/** One panel's viewing so far. `covered` has a 1 for each frame that playback has passed over. */
export interface Viewing {
  covered: number[];
  log: PanelWatch;
}

const SHORTEST_VIEWING_SECONDS = 3;
/** A longer jump is a part of the shot that was not seen, not a dropped frame. */
const LONGEST_DROP_SECONDS = 0.5;

export function framesToWatch({ fps, frames, viewing }: Timing): number {
  return viewing ? frames : Math.max(frames, Math.ceil(SHORTEST_VIEWING_SECONDS * framesPerSecond(fps)));
}

/** From 0 to 1, which is a whole pass at normal speed, and three seconds at least. */
export function shareWatched(log: PanelWatch | undefined, timing: Timing): number {
  if (!log) return 0;
  const played = log.frames_shown + log.frames_dropped;
  return Math.min(1, log.frames_covered / timing.frames, played / framesToWatch(timing));
}

/** `whole` is the log of an earlier viewing that covered every frame, to be added to. */
export function startViewing({ frames }: Timing, whole?: PanelWatch): Viewing {
  return {
    covered: Array(frames).fill(whole ? 1 : 0),
    log: { frames_covered: 0, frames_shown: 0, frames_dropped: 0, ...whole },
  };
}

/** Adds a frame that was shown in this viewing's panel. It changes `viewing`, since it runs on every frame. */
export function noteShowing({ covered, log }: Viewing, showing: Showing, timing: Timing): void {
  if (!showing.realTime) return;
  const dropped = showing.dropped <= LONGEST_DROP_SECONDS * framesPerSecond(timing.fps) ? showing.dropped : 0;
  log.frames_shown += 1;
  log.frames_dropped += dropped;
  for (let back = 0; back <= Math.min(dropped, timing.frames - 1); back++) {
    const frame = (showing.frame - back + timing.frames) % timing.frames;
    if (covered[frame] === 0) log.frames_covered += 1;
    covered[frame] = 1;
  }
}
