// What following points keeps: a few drawings in memory, and followed spans on disk.

import type { Hold } from '../../../common/measure/index.ts';
import {
  type Clip,
  entryPath,
  type Grey,
  greyPictures,
  pictureOnFrame,
  readJsonEntry,
} from '../../media/index.ts';
import { replaceFile, sha256, unlessMissing } from '../../system/index.ts';
import { standardSize } from '../scale.ts';
import type { Sighting } from './follow-points.worker.ts';

/** Raise this when the same span would be followed differently. */
const VERSION = 2;
/** Beside those in use, the latest few are kept for an undo or a retimed take. */
const SPARE_SPANS = 300;

type Found = Sighting[][];

export interface SpanCache extends AsyncDisposable {
  get: (recipe: unknown, follow: () => Promise<Found>) => Promise<Found>;
}

const HOLDS_IN_BLOCK = 24;
/** Two sweeps run at once, and each can be at the join of two blocks. */
const BLOCKS_KEPT = 4;

type DrawingCache = (hold: number) => Promise<Grey>;

/** What was followed is saved on disposal, so work that is cancelled is not lost. */
export async function openSpanCache(clip: Clip): Promise<SpanCache> {
  const path = entryPath(['points', VERSION, clip.digest], 'json');
  const stored = new Map(await unlessMissing(readJsonEntry<[string, Found][]>(path)));
  const used = new Map<string, Found>();
  return {
    get: async (recipe, follow) => {
      const key = sha256(JSON.stringify(recipe));
      const found = used.get(key) ?? stored.get(key) ?? (await follow());
      used.set(key, found);
      return found;
    },
    [Symbol.asyncDispose]: async () => {
      if (used.keys().every((key) => stored.has(key))) return;
      const spare = [...stored].filter(([key]) => !used.has(key)).slice(-SPARE_SPANS);
      await replaceFile(path, JSON.stringify([...spare, ...used]));
    },
  };
}

/** A take's drawings in any order, with only a few in memory. */
export function openDrawingCache(clip: Clip, holds: Hold[], signal?: AbortSignal): DrawingCache {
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
