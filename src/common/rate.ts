import { Refusal } from './refusal.ts';

/** Frames per second as a reduced fraction, such as "24/1" or "24000/1001". */
export type Rate = `${number}/${number}`;

export const DEFAULT_RATE: Rate = '24/1';
const SLOWEST = 0.01;
const FASTEST = 1000;
const NTSC_BASES = [24, 30, 48, 60, 120];

export function rateOf(frames: number, seconds: number): Rate {
  const divisor = greatestCommonDivisor(frames, seconds);
  return `${frames / divisor}/${seconds / divisor}`;
}

export function rateTerms(rate: Rate): { frames: number; seconds: number } {
  const [frames, seconds] = rate.split('/');
  return { frames: Number(frames), seconds: Number(seconds) };
}

export function framesPerSecond(rate: Rate): number {
  const { frames, seconds } = rateTerms(rate);
  return frames / seconds;
}

/** Reads a rate as people type it: "24", "12,5", "24 fps", "24000/1001". "23.976" means 24000/1001. */
export function parseRate(text: string): Rate {
  const match = /^(\d{1,6})(?:[.,](\d{1,6})|\s*\/\s*(\d{1,6}))?\s*(?:fps)?$/i.exec(text.trim());
  const [, whole = '', decimals = '', divisor] = match ?? [];
  const frames = Number(whole + decimals);
  const seconds = Number(divisor ?? 10 ** decimals.length);
  const value = frames / seconds;
  if (!(value >= SLOWEST && value <= FASTEST)) {
    throw new Refusal(
      `"${text}" is not a frame rate. Give one up to ${FASTEST}, such as 24, 23.976 or 24000/1001.`,
    );
  }
  const ntsc = decimals && NTSC_BASES.find((base) => Math.abs(value - base / 1.001) < 0.005);
  return ntsc ? rateOf(ntsc * 1000, 1001) : rateOf(frames, seconds);
}

/** "24" or "23.976". */
export function formatRate(rate: Rate): string {
  return String(Number(framesPerSecond(rate).toFixed(3)));
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}
