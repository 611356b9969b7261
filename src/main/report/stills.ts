// The frames of a take that a report shows as pictures: its keys, and those that have notes.

import type { Work } from '../../common/work.ts';
import { openWithKeys } from '../lots/index.ts';
import { posterOf } from '../media/index.ts';
import type { LotReport } from './lot-report.ts';

export const STILL_HEIGHT = 360;
const MAX_KEYS = 48;
const FRAMES_WITHOUT_KEYS = 4;

export interface Still {
  path: string;
  /** By the take's own numbers. */
  number: number;
}

export interface TakeStills {
  /** How many the take has. With none, `frames` are evenly spaced. */
  keys: number;
  frames: Still[];
  /** The frame under each of its own notes that has one, by the note's id. */
  noted: Map<string, Still>;
}

export async function drawStills(
  { reading, view }: LotReport,
  take: string,
  work: Work,
): Promise<TakeStills> {
  const { clip } = await openWithKeys(reading.lot, take, work);
  const still = async (frame: number): Promise<Still> => ({
    path: await posterOf(clip, frame, STILL_HEIGHT, work),
    number: frame + clip.firstNumber,
  });
  const frames =
    clip.keys.length > 0
      ? spread(clip.keys.length, MAX_KEYS).map((index) => clip.keys[index] as number)
      : spread(clip.frames, FRAMES_WITHOUT_KEYS);
  const notes = view.notes.filter((note) => note.take === take && note.frame !== null);
  return {
    keys: clip.keys.length,
    frames: await reading.each(frames, still),
    noted: new Map(
      await reading.each(notes, async ({ id, frame }) => [id, await still(frame ?? 0)] as const),
    ),
  };
}

/** Up to `most` evenly spaced indexes of a list, with its first and last. */
function spread(length: number, most: number): number[] {
  const count = Math.min(length, most);
  return Array.from({ length: count }, (_, step) => Math.round((step * (length - 1)) / (count - 1 || 1)));
}
