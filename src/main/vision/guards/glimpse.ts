// Reads a take and its footage once each, and keeps a few small frames of both.

import type { Reference } from '../../../common/formats/source.ts';
import { framesPerSecond } from '../../../common/rate.ts';
import { clamp } from '../../../common/statistics.ts';
import {
  decodedPictures,
  type Grey,
  type Picture,
  pictureOnFrame,
  type Size,
  usedFrames,
} from '../../media/index.ts';
import { scatter } from '../sampling.ts';
import type { PoseEvidence } from './poses.worker.ts';

const AREA = 256 * 144;
const SHORTEST_SIDE = 16;
const LONGEST_SIDE = 1024;
const TAKE_FRAMES = 40;
const FOOTAGE_FRAMES = 96;
const MOMENTS = 8;
const MOMENT_SECONDS = 0.4;

/** One frame of a clip, small and grey. */
export interface Glimpse extends Grey {
  frame: number;
}

/** Some frames of a take and of its footage, in order and all of one height. Their number has a limit. */
export interface Glimpses {
  /** Null where nobody has said, and the lot has no masks. */
  reference: Reference | null;
  take: Glimpse[];
  /** For each of those, the footage's frame that plays with it, if any does. */
  opposite: (number | undefined)[];
  /** As it is trimmed, cropped and flipped, from somewhat before the take starts until after it ends. */
  footage: Glimpse[];
  /** The footage's rate, and its own number for its frame 0. */
  filmed: { fps: number; firstNumber: number };
  /** Pairs of those, a moment apart, from while the take plays. */
  moments: [Glimpse, Glimpse][];
  /** Where the footage is matched and has masks. */
  poses?: PoseEvidence;
}

/** `pairs` are the take's frames with the footage's, as they play together. */
export async function glimpse(
  take: Picture,
  source: Picture,
  pairs: [number, number][],
  signal?: AbortSignal,
): Promise<Omit<Glimpses, 'reference'>> {
  const { width, height: full } = take.clip;
  const height = withinLimits(Math.min(full, Math.sqrt((AREA * full) / width)));
  const drawn = await readTake(take, height, signal);

  const filmed = pairs.map(([, frame]) => frame);
  const [first = 0, last = 0] = [filmed[0], filmed.at(-1)];
  const { start, end } = usedFrames({ role: 'source', ...source });
  const fps = framesPerSecond(source.clip.fps);
  const moment = Math.min(Math.ceil(MOMENT_SECONDS * fps), last - first);
  const onsets = scatter(framesIn(first, last - moment + 1), MOMENTS);
  // A take may be timed otherwise than it is slid, and a copy at another rate may be a frame out.
  const margin = Math.ceil((last - first) / 2);
  const firstWith = new Map(pairs.toReversed());
  const opposite = drawn.map(({ frame }) => firstWith.get(frame));
  const wanted = [
    ...scatter(framesIn(Math.max(start, first - margin), Math.min(end, last + margin + 1)), FOOTAGE_FRAMES),
    ...opposite.flatMap((at) => (at === undefined ? [] : [at - 1, at, at + 1])),
    ...onsets.flatMap((onset) => [onset, onset + moment]),
  ];
  const frames = [...new Set(wanted)].filter((frame) => frame >= start && frame < end).sort((a, b) => a - b);
  const footage = await Array.fromAsync(eachFrame(source, frames, height, signal));
  const on = (frame: number): Glimpse => footage[frames.indexOf(frame)] as Glimpse;
  return {
    take: drawn,
    opposite,
    footage,
    filmed: { fps, firstNumber: source.clip.firstNumber },
    moments: onsets.map((onset) => [on(onset), on(onset + moment)]),
  };
}

/** The frame least like the first is always among them, so that a short move in a long hold is not missed. */
async function readTake(take: Picture, height: number, signal?: AbortSignal): Promise<Glimpse[]> {
  const all = framesIn(0, take.clip.frames);
  const wanted = new Set(scatter(all, TAKE_FRAMES));
  const kept: Glimpse[] = [];
  let farthest: { glimpse: Glimpse; change: number } | undefined;
  for await (const glimpse of eachFrame(take, all, height, signal)) {
    const change = kept[0] ? squaredChange(kept[0], glimpse) : 0;
    if (wanted.has(glimpse.frame)) kept.push(glimpse);
    if (change > (farthest?.change ?? 0)) farthest = { glimpse, change };
  }
  if (farthest && !kept.includes(farthest.glimpse)) kept.push(farthest.glimpse);
  return kept.sort((a, b) => a.frame - b.frame);
}

/** `frames` are in order. */
async function* eachFrame(
  { clip, crop, flip }: Picture,
  frames: number[],
  height: number,
  signal?: AbortSignal,
): AsyncGenerator<Glimpse> {
  const shown: Size = crop ?? clip;
  const size = { width: withinLimits((shown.width * height) / shown.height), height };
  const stored = frames.map((frame) => pictureOnFrame(clip.starts, frame));
  const pictures = { start: stored[0] as number, end: (stored.at(-1) as number) + 1 };
  // Of a sequence, only the files that are wanted are decoded, and a held drawing's copies are not.
  const isSequence = clip.media.kind === 'sequence';
  const idOf = (picture: number | undefined): unknown => (isSequence ? clip.hashes[picture ?? -1] : picture);
  const only = isSequence ? stored.filter((each, at) => idOf(each) !== idOf(stored[at - 1])) : undefined;
  const cut = { clip, pictures, only, look: { ...size, crop, flip } };
  let [decoded, next] = [0, 0];
  for await (const data of decodedPictures(cut, 'gray', size.width * height, signal)) {
    const id = idOf(only ? only[decoded] : pictures.start + decoded);
    while (idOf(stored[next]) === id)
      yield { ...size, frame: frames[next++] as number, data: new Uint8Array(data) };
    decoded++;
  }
}

function squaredChange({ data: a }: Grey, { data: b }: Grey): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += ((a[at] as number) - (b[at] as number)) ** 2;
  return total;
}

function withinLimits(side: number): number {
  return clamp(Math.round(side), SHORTEST_SIDE, LONGEST_SIDE);
}

function framesIn(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, index) => start + index);
}
