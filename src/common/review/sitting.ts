// What a critic's page is told, and what counts as having watched. The page and the server apply the same rule.

import type { Design } from '../formats/design.ts';
import type { Question, RoundKind } from '../formats/round.ts';
import type { Side } from '../formats/seal.ts';
import type { PanelWatch } from '../formats/verdict.ts';
import { framesPerSecond, type Rate } from '../rate.ts';
import type { StripLayout } from '../strip.ts';

export type BlindRole = Side | 'source';

interface StripTiming {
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

/** What a link holds, in the order in which it is shown. */
export interface SittingPlan {
  /** The critic's name, where a roster gave it. */
  name: string | null;
  /** Each path is relative to the link, and has a brief, a strip and a verdict under it. */
  trials: { path: string }[];
  /** Whether its trials are a ranking's pairs, and not shots. */
  is_ranking?: true;
  /** Whether the link still waits for a browser to claim it. Until then its trials are refused. */
  unclaimed?: boolean;
}

/** Everything that a critic's page is told. Nothing in it may differ with the sides. */
export interface Brief {
  round: string;
  seat: string;
  kind: RoundKind;
  /** It is one of a ranking's quick run of pairs. */
  is_pair?: true;
  questions: Question[];
  strip: StripLayout<BlindRole> & StripTiming;
  /**
   * What the animator calls each frame of the strip. Null where the two takes' numbers differ, since either
   * number would tell them apart, and where a round shows only keys.
   */
  frame_numbers: Record<'takes' | 'source', (number | null)[]>;
  /** How many frames each picture must have played for, at normal speed. */
  frames_to_watch: number;
  doodle: Design['drawing'] | null;
  synthetic: boolean;
  /** This seat's last verdict, which a correction must name. */
  verdict: string | null;
  /** Whether a verdict that has been sent can no longer be corrected. */
  is_final: boolean;
}

export type SeatFault =
  | 'unknown_seat'
  | 'revoked'
  | 'link_used'
  | 'round_over'
  | 'bad_verdict'
  | 'not_watched'
  | 'name_taken'
  | 'already_answered';

export interface TakenVerdict {
  verdict: string;
  sha256: string;
}

/** What the player tells its owner each time it puts a frame on screen. */
export interface ShownFrame<Role extends string = string> {
  frame: number;
  /** The panels that a viewer can see plainly: on screen, and not blended, wiped or zoomed into. */
  visible: Role[];
  /** True while playing forward at normal speed; false when stepping, scrubbing or at another speed. */
  realTime: boolean;
  /** Frames that playback skipped just before this one. */
  dropped: number;
}

export function framesToWatch({ fps, frames, viewing }: StripTiming): number {
  return viewing ? frames : Math.max(frames, Math.ceil(SHORTEST_VIEWING_SECONDS * framesPerSecond(fps)));
}

/** From 0 to 1, which is a whole pass at normal speed, and three seconds at least. */
export function shareWatched(log: PanelWatch | undefined, timing: StripTiming): number {
  if (!log) return 0;
  const played = log.frames_shown + log.frames_dropped;
  return Math.min(1, log.frames_covered / timing.frames, played / framesToWatch(timing));
}

/** `whole` is the log of an earlier viewing that covered every frame, to be added to. */
export function startViewing({ frames }: StripTiming, whole?: PanelWatch): Viewing {
  return {
    covered: Array(frames).fill(whole ? 1 : 0),
    log: { frames_covered: 0, frames_shown: 0, frames_dropped: 0, ...whole },
  };
}

/** Adds a frame that was shown in this viewing's panel. It changes `viewing`, since it runs on every frame. */
export function noteFrameShown({ covered, log }: Viewing, shown: ShownFrame, timing: StripTiming): void {
  if (!shown.realTime) return;
  const dropped = shown.dropped <= LONGEST_DROP_SECONDS * framesPerSecond(timing.fps) ? shown.dropped : 0;
  log.frames_shown += 1;
  log.frames_dropped += dropped;
  for (let back = 0; back <= Math.min(dropped, timing.frames - 1); back++) {
    const frame = (shown.frame - back + timing.frames) % timing.frames;
    if (covered[frame] === 0) log.frames_covered += 1;
    covered[frame] = 1;
  }
}
