// The two ways to play a pass. Each resolves with the time at which its last frame's exposure ends.
import { frameOf, type Pass } from './course.ts';
import type { Footage } from './Footage.ts';
import type { FrameListener } from './Reel.ts';

export interface Run {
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

/** Plays from the cache, by the clock: in either direction, and with no seam between passes. */
export async function playCached({ pass, start, frameMs, signal, show, prepare }: Run): Promise<number> {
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
export async function playStreamed(run: Run, { runner, cache }: Footage): Promise<number> {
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
