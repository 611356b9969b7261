// A new movie of a clip's frames, in any order, which says in its comment that nobody drew it.

import type { Rate } from '../../../common/rate.ts';
import type { Work } from '../../../common/work.ts';
import type { Clip } from '../clip.ts';
import type { Look } from '../ffmpeg/filters.ts';
import { SYNTHETIC_MARK } from '../ffmpeg/log.ts';
import { cachedMp4, PORTABLE_FORMAT, TAG_BT709, writeMp4 } from '../strips/mp4.ts';
import { pictureOnFrame } from '../strips/schedule.ts';
import { decodedPictures } from './decode.ts';
import { byteLength, rawInput } from './raw.ts';

export interface Print {
  clip: Clip;
  /** Both sides are even. */
  look: Look;
  /** The clip's frame for each new frame. */
  frames: number[];
  fps: Rate;
  /** For ffmpeg, on the way out. */
  filters?: string[];
}

/** Pictures can be decoded only forwards, so they are held this many bytes at a time. */
const BATCH_BYTES = 64 * 2 ** 20;
const MARKED = ['-metadata', `comment=${SYNTHETIC_MARK}`];

/** The path of the movie, in the cache. */
export function reprint(print: Print, work: Work = {}): Promise<string> {
  const { clip, look, frames, fps, filters = [] } = print;
  const order = frames.map((frame) => pictureOnFrame(clip.starts, frame));
  const recipe = ['reprint', clip.digest, look, order, fps, filters, MARKED];
  const make = (draft: string): Promise<void> => {
    const input = {
      options: [...rawInput('yuv420p', look), '-framerate', fps],
      from: inOrder(print, order, work),
    };
    const options = ['-vf', [...filters, 'setsar=1', TAG_BT709].join(), ...MARKED, ...PORTABLE_FORMAT];
    const run = { inputs: [input], outputs: [{ options, to: draft }], signal: work.signal };
    return writeMp4(run, draft, order.length);
  };
  return cachedMp4(recipe, order.length, make, work.signal);
}

async function* inOrder({ clip, look }: Print, order: number[], { signal }: Work): AsyncGenerator<Buffer> {
  const bytes = byteLength(look);
  const length = Math.ceil(BATCH_BYTES / bytes);
  for (let from = 0; from < order.length; from += length) {
    const batch = order.slice(from, from + length);
    const wanted = [...new Set(batch)].sort((a, b) => a - b);
    const pictures = { start: wanted[0] as number, end: (wanted.at(-1) as number) + 1 };
    const held = new Map<number, Buffer>();
    let picture = pictures.start;
    for await (const data of decodedPictures({ clip, pictures, look }, 'yuv420p', bytes, signal)) {
      if (picture === wanted[held.size]) held.set(picture, Buffer.from(data));
      picture++;
    }
    for (const each of batch) yield held.get(each) as Buffer;
  }
}
