// A GIF's delays are read here: ffmpeg's versions disagree on short ones, and none minds a file that is cut short.
import { type Rate, rateOf, rateTerms } from '../../../common/rate.ts';
import { offGrid, onGrid, sharedFrames, type Timing, USUAL_RATES } from './movie-timing.ts';

const EXTENSION = 0x21;
const GRAPHIC_CONTROL = 0xf9;
const IMAGE = 0x2c;
const TRAILER = 0x3b;
/** Browsers show a delay of 0 or 1 hundredths for this long, and that is what the animator has seen. */
const DEFAULT_DELAY = 10;
/** How far rounding to hundredths can move a frame of a usual rate, in seconds. */
const ROUNDING = 0.007;

/** Each picture's delay in hundredths of a second, or null if the file stops short. */
export function gifDelays(bytes: Buffer): number[] | null {
  const byte = (at: number): number => bytes[at] ?? 0;
  const paletteLength = (flags: number): number => (flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);
  const delays: number[] = [];
  let delay = 0;
  let at = 13 + paletteLength(byte(10));
  while (byte(at) === EXTENSION || byte(at) === IMAGE) {
    if (byte(at) === IMAGE) {
      delays.push(delay < 2 ? DEFAULT_DELAY : delay);
      delay = 0;
      at += 11 + paletteLength(byte(at + 9));
    } else {
      if (byte(at + 1) === GRAPHIC_CONTROL) delay = byte(at + 4) + 256 * byte(at + 5);
      at += 2;
    }
    while (byte(at) > 0) at += byte(at) + 1;
    at++;
  }
  return byte(at) === TRAILER ? delays : null;
}

/** The slowest rate that keeps every delay: exactly, or else as 40, 40, 50 ms keeps 24 fps. */
export function gifTiming(delays: number[]): Timing {
  let elapsed = 0;
  const seconds = delays.map((delay) => {
    elapsed += delay;
    return (elapsed - delay) / 100;
  });
  const stamps = { seconds, lastDuration: Number(delays.at(-1)) / 100 };
  const step = delays.reduce((common, delay) => common / rateTerms(rateOf(delay, common)).seconds);
  if (step > 1) return onGrid(stamps, rateOf(100, step), ROUNDING);
  const fits = (rate: Rate): boolean =>
    sharedFrames(seconds, rate) === 0 && seconds.every((time) => offGrid(time, rate) < ROUNDING);
  return onGrid(stamps, USUAL_RATES.slice(0, USUAL_RATES.indexOf('50/1')).find(fits) ?? '50/1', ROUNDING);
}
