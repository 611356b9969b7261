// From a movie's timestamps to a rate and a count of frames.
import { framesPerSecond, type Rate, rateOf } from '../../../common/rate.ts';

export interface Timestamps {
  /** When each picture appears, in seconds from the first. */
  seconds: number[];
  lastDuration: number;
}

export interface Timing {
  fps: Rate;
  frames: number;
  starts: number[];
}

export const USUAL_RATES: Rate[] = [12, 15, 24, 25, 30, 48, 50, 60, 120, 240].map((rate) => rateOf(rate, 1));
/** Matroska rounds timestamps to this, in seconds. */
const MILLISECOND = 0.001;

export function movieTiming(stamps: Timestamps, declared: Rate | null): Timing {
  const fps = movieRate(stamps.seconds, declared);
  return onGrid(stamps, fps, MILLISECOND);
}

/** The declared rate, unless it would lose pictures or is only the fine clock of a phone or screen recorder. */
function movieRate(seconds: number[], declared: Rate | null): Rate {
  const steps = seconds.slice(1).map((time, index) => time - (seconds[index] as number));
  const typical = 1 / (steps.sort((a, b) => a - b)[steps.length >> 1] ?? 1 / 24);
  const isPlausible = (rate: Rate): boolean => framesPerSecond(rate) <= Math.max(60, typical * 1.2);
  const usual = USUAL_RATES.filter((rate) => framesPerSecond(rate) > typical * 0.97);
  const candidates = declared && isPlausible(declared) ? [tidied(declared), ...usual] : usual;
  return candidates.find((rate) => sharedFrames(seconds, rate) <= seconds.length / 100) ?? '240/1';
}

/** A coarse clock declares 24 fps as 23.998. */
function tidied(rate: Rate): Rate {
  const whole = Math.round(framesPerSecond(rate));
  return Math.abs(whole / framesPerSecond(rate) - 1) < 0.0003 ? rateOf(whole, 1) : rate;
}

/** Times that are within `rounding` seconds of a frame are taken to be on it. */
export function onGrid({ seconds, lastDuration }: Timestamps, fps: Rate, rounding: number): Timing {
  const rate = framesPerSecond(fps);
  const starts = seconds.map((time) =>
    offGrid(time, fps) <= rounding ? Math.round(time * rate) : time * rate,
  );
  const frames = Math.round(starts.at(-1) as number) + Math.max(1, Math.round(lastDuration * rate));
  return { fps, frames, starts };
}

/** Seconds from a time to the nearest frame. */
export function offGrid(time: number, fps: Rate): number {
  const rate = framesPerSecond(fps);
  return Math.abs(time - Math.round(time * rate) / rate);
}

/** How many pictures would fall on the same frame as another. */
export function sharedFrames(seconds: number[], fps: Rate): number {
  const rate = framesPerSecond(fps);
  return seconds.length - new Set(seconds.map((time) => Math.round(time * rate))).size;
}
