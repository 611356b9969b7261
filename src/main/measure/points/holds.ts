// Which frames of a take show the same drawing.

import type { Hold } from '../../../common/measure/points.ts';
import type { Work } from '../../../common/work.ts';
import { cachedJson } from '../../media/cache.ts';
import type { Clip } from '../../media/clip.ts';
import { differsVisibly } from '../../media/clips/holds.ts';
import { decodedPictures } from '../../media/pictures/decode.ts';
import { byteLength } from '../../media/pictures/yuv.ts';
import { picturesOnFrames } from '../../media/strips/schedule.ts';
import { sha256 } from '../../system/hash.ts';
import { standardSize } from '../specimen.ts';

export async function holdsOf(clip: Clip, work: Work = {}): Promise<Hold[]> {
  const recipe = ['drawings', clip.digest, clip.starts.length];
  const drawings = await cachedJson(recipe, () => findDrawings(clip, work), work.signal);
  const holds: Hold[] = [];
  for (const [frame, picture] of picturesOnFrames(clip).entries()) {
    const drawing = drawings[picture] as string;
    if (drawing !== holds.at(-1)?.drawing) holds.push({ frame, drawing });
  }
  return holds;
}

async function findDrawings(clip: Clip, { signal, report }: Work): Promise<string[]> {
  const look = standardSize(clip);
  const total = clip.starts.length;
  const bytes = byteLength(look);
  const cut = { clip, look, pictures: { start: 0, end: total } };
  const held = Buffer.alloc(bytes);
  const drawings: string[] = [];
  for await (const picture of decodedPictures(cut, 'yuv420p', bytes, signal)) {
    const last = drawings.at(-1);
    const isHeld = last !== undefined && clip.coding.isNoisy && !differsVisibly(held, picture, look);
    drawings.push(isHeld ? last : sha256(picture).slice(0, 16));
    if (!isHeld) picture.copy(held);
    report?.({ label: 'Finding the drawings', done: drawings.length, total });
  }
  return drawings;
}
