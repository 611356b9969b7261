// A take's drawings in any order, with only a few in memory.

import type { Hold } from '../../../common/measure/points.ts';
import type { Clip } from '../../media/clip.ts';
import { type Grey, greyPictures } from '../../media/pictures/grey.ts';
import { pictureOnFrame } from '../../media/strips/schedule.ts';
import { standardSize } from '../specimen.ts';

const HOLDS_IN_BLOCK = 24;
/** Two sweeps run at once, and each can be at the join of two blocks. */
const BLOCKS_KEPT = 4;

export type Reel = (hold: number) => Promise<Grey>;

export function openReel(clip: Clip, holds: Hold[], signal?: AbortSignal): Reel {
  const blocks = new Map<number, Promise<Grey[]>>();
  return async (hold) => {
    const first = hold - (hold % HOLDS_IN_BLOCK);
    const block = blocks.get(first) ?? decodeHolds(clip, holds.slice(first, first + HOLDS_IN_BLOCK), signal);
    // A map keeps its keys in the order in which they were set.
    blocks.delete(first);
    blocks.set(first, block);
    if (blocks.size > BLOCKS_KEPT) blocks.delete(blocks.keys().next().value as number);
    return (await block)[hold - first] as Grey;
  };
}

async function decodeHolds(clip: Clip, holds: Hold[], signal?: AbortSignal): Promise<Grey[]> {
  const wanted = holds.map(({ frame }) => pictureOnFrame(clip.starts, frame));
  const span = { start: wanted[0] as number, end: (wanted.at(-1) as number) + 1 };
  const kept: Grey[] = [];
  let picture = span.start;
  for await (const grey of greyPictures(clip, standardSize(clip), signal, span)) {
    if (picture++ === wanted[kept.length]) kept.push(grey);
  }
  return kept;
}
