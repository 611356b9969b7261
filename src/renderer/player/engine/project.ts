import { framesPerSecond } from '../../../common/rate.ts';
import { frameOf, nextPass, type Pass, type Range, type Repeat, upcoming } from './course.ts';
import type { Footage } from './Footage.ts';
import type { FrameListener } from './StripVideo.ts';

const FRAMES_AHEAD = 24;
/** Seeks can fill a few gaps in the cache while it plays, but cannot keep up with more. */
const MOST_MISSING_SHARE = 0.2;

/** One spell of playback, under settings that do not change while it lasts. */
interface Spell {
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

interface PassRun {
  pass: Pass;
  /** When the first frame is due, on the clock of `performance.now()`. */
  start: number | undefined;
  frameMs: number;
  signal: AbortSignal;
  /** Puts a frame of the pass on screen if its pictures are at hand, and says whether they were. */
  show: (index: number) => boolean;
  /** Asks for the frames from this one on. */
  prepare: (index: number) => void;
}

/** Keeps frame changes clear of the refresh itself, where jitter would double one frame and drop the next. */
const LEAD_MS = 4;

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
    const run: PassRun = {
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

// The two ways to play a pass. Each resolves with the time at which its last frame's exposure ends.

/** Plays from the cache, by the clock: in either direction, and with no seam between passes. */
async function playCached({ pass, start, frameMs, signal, show, prepare }: PassRun): Promise<number> {
  let shown = -1;
  prepare(0);
  while (true) {
    const now = await nextRefresh();
    signal.throwIfAborted();
    if (start === undefined) {
      if (!show(0)) continue;
      [start, shown] = [now, 0];
    }
    const due = Math.min(Math.floor((now + LEAD_MS - start) / frameMs), pass.length - 1);
    for (let index = due; index > shown; index--) {
      if (show(index)) shown = index;
    }
    // After a stall the next pass starts afresh, instead of racing to catch up.
    if (shown === pass.length - 1) return Math.max(start + pass.length * frameMs, now);
    prepare(Math.max(shown + 1, due));
  }
}

/** Lets the browser run the video: forward only, but at any length, and with its sound in sync. */
async function playStreamed(run: PassRun, { runner, cache }: Footage): Promise<number> {
  const { pass, start = 0, frameMs, signal, show, prepare } = run;
  prepare(0);
  cache.put(pass.from, await runner.seek(pass.from));
  while (performance.now() + LEAD_MS < start) await nextRefresh();
  signal.throwIfAborted();
  show(0);

  await new Promise<void>((resolve, reject) => {
    let shown = 0;
    const onFrame: FrameListener = (frame, copy) => {
      const index = frame - pass.from;
      if (index <= shown) return;
      if (index < pass.length) {
        if (!cache.has(frame)) cache.put(frame, copy());
        shown = index;
        show(index);
        prepare(index);
      }
      if (frame >= frameOf(pass, pass.length - 1)) resolve();
    };
    // The last frame may be among those that a slow machine drops.
    runner.video.onended = () => void nextRefresh().then(() => resolve());
    runner.play(onFrame).catch(reject);
  });
  signal.throwIfAborted();
  runner.stop();
  return performance.now() + frameMs;
}

function nextRefresh(): Promise<number> {
  return new Promise(requestAnimationFrame);
}
