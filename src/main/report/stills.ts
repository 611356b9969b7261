// The frames of a take that a report shows as pictures: its keys, and those that have notes.

import type { Work } from '../../common/work.ts';
import { openWithKeys } from '../lots/index.ts';
import { postersOf } from '../media/index.ts';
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
  const frames =
    clip.keys.length > 0
      ? spread(clip.keys.length, MAX_KEYS).map((index) => clip.keys[index] as number)
      : spread(clip.frames, FRAMES_WITHOUT_KEYS);
  const notes = view.notes.filter((note) => note.take === take && note.frame !== null);
  const wanted = [...frames, ...notes.map(({ frame }) => frame ?? 0)];
  const paths = await postersOf(clip, wanted, STILL_HEIGHT, work);
  const stills = wanted.map((frame, index) => ({
    path: paths[index] as string,
    number: frame + clip.firstNumber,
  }));
  return {
    keys: clip.keys.length,
    frames: stills.slice(0, frames.length),
    noted: new Map(notes.map(({ id }, index) => [id, stills[frames.length + index] as Still])),
  };
}

/** Up to `most` evenly spaced indexes of a list, with its first and last. */
function spread(length: number, most: number): number[] {
  const count = Math.min(length, most);
  return Array.from({ length: count }, (_, step) => Math.round((step * (length - 1)) / (count - 1 || 1)));
}
