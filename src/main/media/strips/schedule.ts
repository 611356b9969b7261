// Which picture of each input is shown on each frame of the strip.

import { formatRate, framesPerSecond, type Rate, rateOf, rateTerms } from '../../../common/rate.ts';
import { counted } from '../../../common/words.ts';
import type { Clip, Span } from '../clip.ts';
import { type StripInput, usedFrames } from './input.ts';

export interface Schedule {
  /** The stored pictures that the input can show. */
  pictures: Span;
  /** For each strip frame, one of those, counted from the first. */
  shown: number[];
  ownFrames: number[];
  keys: number[];
  missing: number[];
}

/** The part of the timeline that is shown, in the strip's frames. */
export interface Extent {
  /** 0 unless given. */
  from?: number;
  frames: number;
}

const MAX_RATE = 60;
const LONGEST_TURNS_SECONDS = 15;
/** So much footage before or after the takes is still shown, since a take that stops short should be seen to. */
const SPARE_SECONDS = 1;
/** Decides a tie between two strip frames for the later, whatever floating point makes of it. */
const NUDGE = 1e-6;

/** The faster take's rate. A still has no rate of its own to offer, and a source only when it is alone. */
export function stripRate(inputs: StripInput[]): Rate {
  const moving = inputs.filter(({ clip }) => clip.frames > 1);
  const voters =
    [moving.filter(({ isSource }) => !isSource), moving, inputs].find((some) => some.length > 0) ?? [];
  const fastest = voters
    .map(({ clip }) => clip.fps)
    .reduce((a, b) => (framesPerSecond(b) > framesPerSecond(a) ? b : a));
  return framesPerSecond(fastest) > MAX_RATE ? rateOf(MAX_RATE, 1) : fastest;
}

/** The strip frame on which an input runs out. Sliding a cycle only turns it. */
export function endOnStrip(input: StripInput, fps: Rate): number {
  const { start, end } = usedFrames(input);
  const length = end - start + (input.cycle ? 0 : (input.offset ?? 0));
  return Math.max(1, Math.round(length * stretch(input, fps) + NUDGE));
}

/** What a lot shows: all of its takes, and only the footage that they cover. */
export function coveredExtent(inputs: StripInput[]): Extent {
  const fps = stripRate(inputs);
  const rate = framesPerSecond(fps);
  const whole = Math.max(...inputs.map((input) => endOnStrip(input, fps)));
  // A cycle that is cut short where the strip loops would show a jump that it does not have.
  if (inputs.every(({ cycle }) => cycle)) return { frames: wholeTurns(inputs) ?? whole };
  const takes = inputs.filter(({ isSource }) => !isSource);
  if (takes.length === 0 || takes.length === inputs.length) return { frames: whole };
  const covers = takes.map((take): Span => {
    const end = endOnStrip(take, fps);
    // A cycle or a still goes on for as long as anyone would watch.
    if (take.cycle || take.clip.frames === 1)
      return { start: 0, end: Math.max(end, Math.round(LONGEST_TURNS_SECONDS * rate)) };
    return { start: Math.floor((take.offset ?? 0) * stretch(take, fps)), end };
  });
  const first = Math.min(...covers.map(({ start }) => start));
  const last = Math.max(...covers.map(({ end }) => end));
  const end = whole - last > SPARE_SECONDS * rate ? last : whole;
  return first > SPARE_SECONDS * rate ? { from: first, frames: end - first } : { frames: end };
}

/** The fewest frames in which every cycle ends on a whole turn, if that is not too long to sit through. */
function wholeTurns(cycles: StripInput[]): number | undefined {
  const fps = stripRate(cycles);
  const lengths = cycles.map((cycle) => endOnStrip(cycle, fps));
  const longest = Math.max(...lengths);
  for (let frames = longest; frames <= LONGEST_TURNS_SECONDS * framesPerSecond(fps); frames += longest)
    if (lengths.every((length) => frames % length === 0)) return frames;
  return undefined;
}

/** Each picture starts on the strip frame nearest its time, and holds until the next one starts. */
export function schedule(input: StripInput, fps: Rate, { from = 0, frames }: Extent): Schedule {
  const { clip, cycle, offset = 0 } = input;
  const { start, end } = usedFrames(input);
  const pictures = {
    start: pictureOnFrame(clip.starts, start),
    end: pictureOnFrame(clip.starts, end - 1) + 1,
  };
  const ratio = stretch(input, fps);
  const keys = new Set(input.keys ?? clip.keys);
  const result: Schedule = { pictures, shown: [], ownFrames: [], keys: [], missing: [] };
  let reached = -Infinity;
  for (let frame = 0; frame < frames; frame++) {
    // How far the input has played by the middle of this frame. The strip opens on the very frame asked for.
    const middle = (from + frame + 0.5) / ratio;
    const elapsed = (from + frame === 0 ? Math.min(middle, 0.5) : middle) - offset - NUDGE;
    const time =
      start + (cycle ? wrapped(elapsed, end - start) : Math.min(Math.max(0, elapsed), end - start - NUDGE));
    const picture = Math.min(Math.max(lastAtOrBefore(clip.starts, time), pictures.start), pictures.end - 1);
    result.shown.push(picture - pictures.start);
    result.ownFrames.push(Math.floor(time));
    if (clip.media.kind === 'sequence' && !clip.isRetimed && clip.starts[picture] !== Math.floor(time))
      result.missing.push(frame);

    // A key that a faster clip passes between two strip frames is marked on the second.
    const now = Math.floor(elapsed);
    for (let passed = frame === 0 ? now : reached + 1; passed <= now; passed++) {
      const own = start + (cycle ? wrapped(passed, end - start) : passed);
      if (own >= start && own < end && keys.has(own) && result.keys.at(-1) !== frame) result.keys.push(frame);
    }
    reached = now;
  }
  return input.isSource ? withoutUnseen(result) : result;
}

/** Minutes of footage are not decoded for the sake of seconds. */
function withoutUnseen(whole: Schedule): Schedule {
  const first = whole.shown.reduce((a, b) => Math.min(a, b), Infinity);
  const last = whole.shown.reduce((a, b) => Math.max(a, b), 0);
  const { start } = whole.pictures;
  const shown = whole.shown.map((picture) => picture - first);
  return { ...whole, pictures: { start: start + first, end: start + last + 1 }, shown };
}

/** The take's frame and the footage's, for as long as both are playing and neither is holding an end. */
export function pairedFrames(take: StripInput, source: StripInput): [number, number][] {
  const { fps } = take.clip;
  const start = take.cycle ? 0 : Math.max(0, take.offset ?? 0);
  const end = Math.min(endOnStrip(source, fps), take.cycle ? Infinity : endOnStrip(take, fps));
  const filmed = schedule(source, fps, { frames: end }).ownFrames;
  return schedule(take, fps, { frames: end })
    .ownFrames.map((frame, time): [number, number] => [frame, filmed[time] as number])
    .slice(start);
}

/** The stored picture that is on screen at one of the clip's own frames. */
export function pictureOnFrame(starts: number[], frame: number): number {
  return lastAtOrBefore(starts, frame + 0.5 - NUDGE);
}

/** The same for each of its frames. */
export function picturesOnFrames({ starts, frames }: Clip): number[] {
  return Array.from({ length: frames }, (_, frame) => pictureOnFrame(starts, frame));
}

export function timingWarnings(input: StripInput, fps: Rate, { from = 0, frames }: Extent): string[] {
  const { clip, cycle, offset = 0 } = input;
  const warnings: string[] = [];
  const ratio = stretch(input, fps);
  if (clip.frames > 1 && !Number.isInteger(ratio)) {
    const effect = ratio < 1 ? 'are skipped' : 'are held longer than others';
    warnings.push(
      `It runs at ${formatRate(clip.fps)} fps and the timeline at ${formatRate(fps)}, so some of its frames ${effect}.`,
    );
  }
  const end = endOnStrip(input, fps) - from;
  if (input.isSource && (from > 0 || end > frames)) {
    const { ownFrames } = schedule(input, fps, { from, frames });
    const [first, last] = [0, -1].map((at) => clip.firstNumber + (ownFrames.at(at) ?? 0));
    warnings.push(
      `Only the part that the takes cover is shown: its frames ${first} to ${last}. To choose another part, trim the footage.`,
    );
  }
  if (end < frames && !cycle) {
    warnings.push(
      `It ends after ${counted(Math.max(0, end), 'frame')} of the timeline's ${frames.toLocaleString('en')}, and holds its last frame.`,
    );
  }
  if (offset < 0 && !cycle)
    warnings.push(`Its slide leaves ${counted(-offset, 'frame')} before the timeline's start.`);
  return warnings;
}

/** Strip frames to one frame of the input. */
function stretch({ clip }: StripInput, fps: Rate): number {
  const [strip, own] = [rateTerms(fps), rateTerms(clip.fps)];
  return (strip.frames * own.seconds) / (strip.seconds * own.frames);
}

function wrapped(value: number, period: number): number {
  return ((value % period) + period) % period;
}

function lastAtOrBefore(rising: number[], value: number): number {
  let [low, high] = [0, rising.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((rising[middle] as number) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * The same pictures with other holds. `timing` gives the clip's frame for each new frame, and never goes
 * back. The sound is left out, since it would no longer fit.
 */
export function retimed(clip: Clip, timing: number[] | undefined): Clip {
  if (!timing) return clip;
  const starts: number[] = [];
  for (const [frame, own] of timing.entries()) {
    const picture = pictureOnFrame(clip.starts, own);
    while (starts.length <= picture) starts.push(frame);
  }
  const keys = clip.keys.map((key) => timing.indexOf(key)).filter((frame) => frame >= 0);
  return { ...clip, starts, frames: timing.length, keys, hasSound: false, isRetimed: true };
}
