// Cheats that are made from a take, each as a real movie in the cache.

import type { Cheat } from '../../common/learn/index.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { openClip, type Picture, type Print, pairedFrames, reprint, type Size } from '../media/index.ts';

const TALLEST = 1080;
const SHRINK = 5;

/** Stands in for the take: the same name, rate and place in time. */
export async function makeCheat(
  cheat: Cheat,
  take: Picture,
  source: Picture | null,
  work: Work = {},
): Promise<Picture> {
  if (take.clip.frames === 1)
    throw new Refusal(
      `"${take.name}" is a still, which cannot be frozen or reversed. Choose a take that moves.`,
    );
  work.report?.({ label: `Making the ${cheat} clip`, done: 0, total: null });
  const print = cheat === 'copied-photo' ? copyOf(source, take) : misuseOf(take, cheat);
  const clip = await openClip(await reprint(print, work), {}, { signal: work.signal });
  // A copy begins where the footage does, even if the take was slid to begin before it.
  if (cheat === 'copied-photo')
    return { name: take.name, clip, cycle: false, offset: take.cycle ? 0 : Math.max(0, take.offset ?? 0) };
  return { ...take, clip };
}

function misuseOf({ clip }: Picture, cheat: Exclude<Cheat, 'copied-photo'>): Print {
  const { frames: length, fps } = clip;
  const look = evenSize(clip);
  if (cheat === 'reversed-event')
    return { clip, look, fps, frames: Array.from({ length }, (_, frame) => length - 1 - frame) };
  // A take may open on empty paper.
  const frozen = { clip, look, fps, frames: Array<number>(length).fill(length >> 1) };
  if (cheat === 'frozen') return frozen;
  const { width, height } = look;
  const filters = [
    `pad=${width + 2}:${height + 2}:-1:-1:white`,
    `crop=${width}:${height}:mod(n\\,2):0:exact=1`,
  ];
  return { ...frozen, look: evenSize(look, SHRINK), filters };
}

function copyOf(source: Picture | null, take: Picture): Print {
  const pairs = source ? pairedFrames({ role: 'take', ...take }, { role: 'source', ...source }) : [];
  if (!source || pairs.length === 0)
    throw new Refusal(`No footage plays during "${take.name}". Slide it back, or trim the footage less.`);
  const { clip, crop, flip } = source;
  const look = { ...evenSize(crop ?? clip), crop, flip };
  return { clip, look, fps: take.clip.fps, frames: pairs.map(([, frame]) => frame) };
}

function evenSize({ width, height }: Size, shrink: number = Math.max(1, height / TALLEST)): Size {
  const even = (side: number): number => 2 * Math.max(1, Math.round(side / shrink / 2));
  return { width: even(width), height: even(height) };
}
