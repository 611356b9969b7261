import { framesPerSecond } from '../../../common/rate.ts';
import { frameOf, nextPass, type Pass, type Range, type Repeat, upcoming } from './course.ts';
import type { Footage } from './Footage.ts';
import { playCached, playStreamed, type Run } from './motors.ts';

const FRAMES_AHEAD = 24;
/** Seeks can fill a few gaps in the cache while it plays, but cannot keep up with more. */
const MOST_MISSING_SHARE = 0.2;

/** One spell of playback, under settings that do not change while it lasts. */
export interface Spell {
  footage: Footage;
  range: Range;
  repeat: Repeat;
  speed: number;
  audible: boolean;
  signal: AbortSignal;
  /** The strip frames that the panels show at a frame: more than one while keys are held. */
  needs: (frame: number) => number[];
  present: (frame: number, pass: Pass, dropped: number) => void;
}

/** Plays pass after pass, each with the motor that suits it, until the range ends or the signal aborts. */
export async function project(opening: Pass, spell: Spell): Promise<void> {
  const { footage, range, repeat, speed, audible, signal, needs, present } = spell;
  const frameMs = 1000 / (framesPerSecond(footage.strip.fps) * speed);
  Object.assign(footage.runner.video, { muted: !audible, playbackRate: speed });
  let start: number | undefined;
  /** The index last shown, counted from the start of the current pass. */
  let shown = -1;

  for (let next: Pass | undefined = opening; next; ) {
    const pass: Pass = next;
    const after = nextPass(pass, range, repeat);
    const streamed = pass.direction === 1 && pass.length > 1 && (audible || !isMostlyCached(pass, footage));
    const isStreaming = (needed: number, frame: number): boolean => streamed && needed === frame;
    const run: Run = {
      pass,
      start,
      frameMs,
      signal,
      show(index): boolean {
        const frame = frameOf(pass, index);
        if (!needs(frame).every((each) => isStreaming(each, frame) || footage.cache.has(each))) return false;
        present(frame, pass, index - shown - 1);
        shown = index;
        return true;
      },
      prepare(index): void {
        const frames = upcoming(pass, index, FRAMES_AHEAD, after);
        footage.want(frames.flatMap((frame) => needs(frame).filter((each) => !isStreaming(each, frame))));
      },
    };
    start = await (streamed ? playStreamed(run, footage) : playCached(run));
    signal.throwIfAborted();
    shown -= pass.length;
    next = after;
  }
}

function isMostlyCached(pass: Pass, { cache }: Footage): boolean {
  if (pass.length > cache.capacity) return false;
  const missing = upcoming(pass, 0, pass.length, undefined).filter((frame) => !cache.has(frame));
  return missing.length <= Math.max(1, pass.length * MOST_MISSING_SHARE);
}
