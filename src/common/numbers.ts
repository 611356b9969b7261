// Numbers as people type them, in a flag or a form.
import { Refusal } from './refusal.ts';
import type { Rect } from './strip.ts';

export function parseWhole(text: string): number {
  if (/^[+-]?\d{1,9}$/.test(text.trim())) return Number(text) + 0;
  throw new Refusal(`"${text}" is not a whole number.`);
}

/** "0,8,16" or "0 8 16". */
export function parseWholes(text: string): number[] {
  return text
    .split(/[\s,;]+/)
    .filter((part) => part !== '')
    .map(parseWhole);
}

/** A comma is refused, since "1,500" is one and a half to some and fifteen hundred to others. */
export function parseAmount(text: string): number {
  if (/^(\d{1,15}\.?\d*|\.\d+)$/.test(text.trim())) return Number(text);
  throw new Refusal(`"${text}" is not an amount. Give one such as 45 or 1.5, with no comma.`);
}

/** "24:72". */
export function parseInterval(text: string): { start: number; end: number } {
  const [, start, end] = /^\s*(\d{1,9})\s*:\s*(\d{1,9})\s*$/.exec(text) ?? [];
  if (end) return { start: Number(start), end: Number(end) };
  throw new Refusal(`"${text}" is not an interval. Give two frame numbers, such as 24:72.`);
}

/** "12" or "12-20". Both ends are in the range. */
export function parseFrameRange(text: string): { first: number; last: number } {
  const [, first, last = first] = /^\s*(\d{1,9})(?:\s*(?:[-–—]|\.\.|to)\s*(\d{1,9}))?\s*$/.exec(text) ?? [];
  if (Number(first) <= Number(last)) return { first: Number(first), last: Number(last) };
  throw new Refusal(
    `"${text}" is not a frame or a range. Give a number such as 12, or the first and the last, such as 12-20.`,
  );
}

/** "x,y". */
export function parsePlace(text: string): { x: number; y: number } {
  const [, x, y] = /^\s*(\d{1,9})\s*,\s*(\d{1,9})\s*$/.exec(text) ?? [];
  if (y) return { x: Number(x), y: Number(y) };
  throw new Refusal(`"${text}" is not a place. Give x and y in whole pixels, such as 320,180.`);
}

/** "x,y,width,height". */
export function parseRect(text: string): Rect {
  if (!/^\d{1,9}(\s*,\s*\d{1,9}){3}$/.test(text.trim())) {
    throw new Refusal(`"${text}" is not a rectangle. Give x, y, width and height, such as 0,120,640,360.`);
  }
  const [x = 0, y = 0, width = 0, height = 0] = text.split(',').map(Number);
  return { x, y, width, height };
}
