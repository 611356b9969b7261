// From the times at which pictures appear to a rate and a count of frames.
import { framesPerSecond, type Rate, rateOf, rateTerms } from '../../../common/rate.ts';

interface Timestamps {
  /** When each picture appears, in seconds from the first. */
  seconds: number[];
  lastDuration: number;
}

export interface MovieTiming {
  fps: Rate;
  frames: number;
  starts: number[];
}

/** Browsers show a delay up to the first of these for the second, and that is what the animator has seen. */
const [SHORTEST_DELAY, DEFAULT_DELAY] = [10, 100];
/** How far rounding to hundredths can move a frame of a usual rate, in seconds. */
const ROUNDING = 0.007;
const USUAL_RATES: Rate[] = [12, 15, 24, 25, 30, 48, 50, 60, 120, 240].map((rate) => rateOf(rate, 1));
/** Matroska rounds timestamps to this, in seconds. */
const MILLISECOND = 0.001;

/** The slowest rate that keeps every delay, in milliseconds: exactly, or else as 40, 40, 50 keeps 24 fps. */
export function delayTiming(stated: number[]): MovieTiming {
  const delays = stated.map((delay) => (delay <= SHORTEST_DELAY ? DEFAULT_DELAY : delay));
  let elapsed = 0;
  const seconds = delays.map((delay) => {
    elapsed += delay;
    return (elapsed - delay) / 1000;
  });
  const stamps = { seconds, lastDuration: Number(delays.at(-1)) / 1000 };
  const step = delays.reduce((common, delay) => common / rateTerms(rateOf(delay, common)).seconds);
  const rates = USUAL_RATES.slice(0, USUAL_RATES.indexOf('50/1'));
  if (step % 10 === 0 && step > 10) return onGrid(stamps, rateOf(1000, step), ROUNDING);
  const fits = (rate: Rate): boolean =>
    sharedFrames(seconds, rate) === 0 && seconds.every((time) => offGrid(time, rate) < ROUNDING);
  if (step === 10) return onGrid(stamps, rates.find(fits) ?? '50/1', ROUNDING);
  // A WebP has whole milliseconds, and writes 24 fps as 42, 42, 42 or as 41, 42, 42. Such errors add up.
  const framesAt = (rate: Rate): number[] => delays.map((delay) => (delay * framesPerSecond(rate)) / 1000);
  const isWholeAt = (rate: Rate): boolean =>
    framesAt(rate).every((hold) => Math.abs(hold / Math.round(hold) - 1) * 1000 < framesPerSecond(rate));
  const fps = USUAL_RATES.slice(0, USUAL_RATES.indexOf('48/1')).find(isWholeAt);
  if (!fps) return onGrid(stamps, step > 16 ? rateOf(1000, step) : movieRate(seconds, '60/1'), MILLISECOND);
  let frames = 0;
  const starts = framesAt(fps).map((hold) => {
    frames += Math.round(hold);
    return frames - Math.round(hold);
  });
  return { fps, frames, starts };
}

export function movieTiming(stamps: Timestamps, declared: Rate | null): MovieTiming {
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
function onGrid({ seconds, lastDuration }: Timestamps, fps: Rate, rounding: number): MovieTiming {
  const rate = framesPerSecond(fps);
  const starts = seconds.map((time) =>
    offGrid(time, fps) <= rounding ? Math.round(time * rate) : time * rate,
  );
  const frames = Math.round(starts.at(-1) as number) + Math.max(1, Math.round(lastDuration * rate));
  return { fps, frames, starts };
}

/** Seconds from a time to the nearest frame. */
function offGrid(time: number, fps: Rate): number {
  const rate = framesPerSecond(fps);
  return Math.abs(time - Math.round(time * rate) / rate);
}

/** How many pictures would fall on the same frame as another. */
function sharedFrames(seconds: number[], fps: Rate): number {
  const rate = framesPerSecond(fps);
  return seconds.length - new Set(seconds.map((time) => Math.round(time * rate))).size;
}
