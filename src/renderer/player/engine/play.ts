// The frame clock. A frame goes on screen only once every panel has its picture, so panels cannot drift apart.
import { framesPerSecond } from '../../../common/rate.ts';
import { frameOf, nextPass, type Pass, type Range, type Repeat, upcoming } from './course.ts';
import type { Feed, ScreenMoment } from './feed.ts';
import type { Sound } from './Sound.ts';

export const FRAMES_AHEAD = 24;
/** Keeps frame changes clear of the refresh itself, where jitter would double one frame and drop the next. */
const LEAD_MS = 4;
/** A sound's clock is coarse, so the pictures follow it only when they are this far off. */
const SOUND_SLACK_MS = 25;

/** Settings that do not change while it plays. */
interface Playing {
  feed: Feed;
  range: Range;
  repeat: Repeat;
  speed: number;
  audible: boolean;
  signal: AbortSignal;
  momentAt: (frame: number) => ScreenMoment;
  present: (frame: number, pass: Pass, dropped: number) => void;
  /** Says whether the clock has stopped for pictures that are still being made. */
  onWait: (isWaiting: boolean) => void;
}

export interface PassRun extends Pick<Playing, 'speed' | 'audible' | 'signal' | 'onWait'> {
  pass: Pass;
  /** When the first frame is due, on the clock of `performance.now()`. */
  start: number | undefined;
  frameMs: number;
  /** Puts a frame of the pass on screen if its pictures are at hand, and says whether they were. */
  show: (index: number) => boolean;
  /** What playback will reach next, from this frame of the pass on. */
  ahead: (index: number) => ScreenMoment[];
}

interface ClockOptions {
  /** Whether a moment's pictures have come, so that only decoding them is left. */
  hasCome?: (moment: ScreenMoment) => boolean;
  sound?: Pick<Sound, 'frame' | 'playFrom' | 'stop'>;
}

/** Plays pass after pass, until the range ends or the signal aborts. */
export async function playPasses(opening: Pass, playing: Playing): Promise<void> {
  const { feed, range, repeat, speed, audible, signal, momentAt, present, onWait } = playing;
  const frameMs = 1000 / (framesPerSecond(feed.layout.fps) * speed);
  let start: number | undefined;
  /** The index last shown, counted from the start of the current pass. */
  let shown = -1;

  for (let next: Pass | undefined = opening; next; ) {
    const pass: Pass = next;
    const after = nextPass(pass, range, repeat);
    const show = (index: number): boolean => {
      const frame = frameOf(pass, index);
      if (!momentAt(frame).every((need) => feed.get(need, false))) return false;
      present(frame, pass, index - shown - 1);
      shown = index;
      return true;
    };
    const ahead = (index: number): ScreenMoment[] => upcoming(pass, index, FRAMES_AHEAD, after).map(momentAt);
    start = await feed.play({ pass, start, frameMs, speed, audible, signal, show, ahead, onWait });
    signal.throwIfAborted();
    shown -= pass.length;
    next = after;
  }
}

/**
 * Plays a pass from decoded pictures: in either direction, and with no seam between passes. A frame that is
 * decoded late is dropped. For one that has not come at all the clock stops, until those after it have come too.
 */
export async function playByClock(
  run: PassRun,
  feed: Feed,
  { hasCome = () => true, sound }: ClockOptions = {},
): Promise<number> {
  const { pass, frameMs, speed, signal, show, ahead, onWait } = run;
  let { start } = run;
  let shown = -1;
  feed.want(ahead(0), false);
  if (sound) {
    // The sound has to be started again, and the clock with it.
    await until(start, signal);
    start = undefined;
  }
  while (true) {
    let now = await nextRefresh();
    signal.throwIfAborted();
    if (start === undefined) {
      const next = ahead(shown + 1);
      const isReady = next.every(hasCome);
      feed.want(next, false);
      onWait(!isReady);
      if (!isReady || !show(shown + 1)) continue;
      shown++;
      if (sound) {
        await sound.playFrom(frameOf(pass, shown), speed);
        signal.throwIfAborted();
        now = performance.now();
      }
      start = now - shown * frameMs;
    }
    const heard = sound?.frame;
    const soundStart: number = heard === undefined ? start : now - (heard - pass.from) * frameMs;
    if (Math.abs(soundStart - start) > SOUND_SLACK_MS) start = soundStart;

    const due = Math.min(Math.floor((now + LEAD_MS - start) / frameMs), pass.length - 1);
    for (let index = due; index > shown; index--) {
      if (show(index)) shown = index;
    }
    // After a stall the next pass starts afresh, instead of racing to catch up.
    if (shown === pass.length - 1) return Math.max(start + pass.length * frameMs, now);
    const next = ahead(Math.max(shown + 1, due));
    feed.want(next, false);
    if (due > shown && !hasCome(next[0] ?? [])) {
      start = undefined;
      sound?.stop();
    }
  }
}

/** Waits for the refresh at which a frame that is due at `time` goes on screen. */
export async function until(time: number | undefined, signal: AbortSignal): Promise<void> {
  while (performance.now() + LEAD_MS < (time ?? 0)) await nextRefresh();
  signal.throwIfAborted();
}

export function nextRefresh(): Promise<number> {
  return new Promise(requestAnimationFrame);
}
