// A take's drawings in any order, with only a few in memory.
import type { Hold } from '../../../common/measure/points.ts';
import type { Clip, Size } from '../../media/clip.ts';
import { type Grey, greyPictures } from '../../media/pictures/grey.ts';
import { pictureOnFrame } from '../../media/strips/schedule.ts';
import { scaleOf } from '../specimen.ts';

const HOLDS_IN_BLOCK = 24;
/** Two sweeps run at once, and each can be at the join of two blocks. */
const BLOCKS_KEPT = 4;

export type Reel = (hold: number) => Promise<Grey>;

/** Large takes are tracked smaller, so that every size in the tracker suits every take. */
export function workingSize(size: Size): Size {
  const reduced = (side: number): number => Math.max(2, Math.round(side / scaleOf(size)));
  return { width: reduced(size.width), height: reduced(size.height) };
}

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
  for await (const grey of greyPictures(clip, workingSize(clip), signal, span)) {
    if (picture++ === wanted[kept.length]) kept.push({ ...grey, data: Uint8Array.from(grey.data) });
  }
  return kept;
}
