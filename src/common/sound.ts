// A soundtrack's offset is stored in seconds, since takes differ in rate. People give it in frames.

import type { StoredSound } from './formats/soundtrack.ts';
import type { LotView } from './lot.ts';
import { framesPerSecond, type Rate } from './rate.ts';
import { Refusal } from './refusal.ts';
import { counted } from './words.ts';

/** The rate of the newest take, or else of the footage. */
export function rateOfLot({ takes, footage }: Pick<LotView, 'takes' | 'footage'>): Rate | null {
  return takes.findLast(({ stored }) => stored)?.stored?.fps ?? footage?.fps ?? null;
}

/** "12" or "-6" in frames, or "1.5s" in seconds. */
export function parseOffset(text: string, fps: Rate | null): number {
  const [, amount, unit = ''] =
    /^([+-]?(?:\d{1,9}\.?\d*|\.\d+)) *(s|secs?|seconds?|f|frames?)?$/i.exec(text.trim().replace('−', '-')) ??
    [];
  if (amount === undefined)
    throw new Refusal(`"${text}" is not an offset. Give frames, such as 12 or -6, or seconds, such as 1.5s.`);
  if (/^s/i.test(unit) || Number(amount) === 0) return Number(amount) + 0;
  if (fps) return Number(amount) / framesPerSecond(fps);
  throw new Refusal(
    `There is no take or footage yet to say how long a frame is. Give the offset in seconds, such as 1.5s.`,
  );
}

/** As `parseOffset` reads it. */
export function formatOffset(seconds: number, fps: Rate | null): string {
  return fps ? String(Number((seconds * framesPerSecond(fps)).toFixed(2))) : `${Number(seconds.toFixed(3))}s`;
}

export function describeTiming({ seconds, offset }: StoredSound, fps: Rate | null): string {
  const amount = formatOffset(Math.abs(offset), fps);
  const by = fps ? counted(Number(amount), 'frame') : counted(Number.parseFloat(amount), 'second');
  const start = offset === 0 ? 'on' : `${by} ${offset > 0 ? 'after' : 'before'}`;
  return `It lasts ${counted(Number(seconds.toFixed(1)), 'second')}, and starts ${start} the first frame.`;
}
