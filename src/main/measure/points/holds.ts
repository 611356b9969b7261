// Which frames of a take show the same drawing.
import type { Hold } from '../../../common/measure/points.ts';
import type { Work } from '../../../common/work.ts';
import { cachedJson } from '../../media/cache.ts';
import type { Clip } from '../../media/clip.ts';
import { differsVisibly } from '../../media/clips/holds.ts';
import { decodedPictures } from '../../media/pictures/decoded-pictures.ts';
import { pictureOnFrame } from '../../media/strips/schedule.ts';
import { sha256 } from '../../system/hash.ts';
import { workingSize } from './reel.ts';

export async function holdsOf(clip: Clip, work: Work = {}): Promise<Hold[]> {
  const recipe = ['drawings', clip.digest, clip.starts.length];
  const drawings = await cachedJson(recipe, () => findDrawings(clip, work), work.signal);
  const holds: Hold[] = [];
  for (let frame = 0; frame < clip.frames; frame++) {
    const drawing = drawings[pictureOnFrame(clip.starts, frame)] as string;
    if (drawing !== holds.at(-1)?.drawing) holds.push({ frame, drawing });
  }
  return holds;
}

async function findDrawings(clip: Clip, { signal, report }: Work): Promise<string[]> {
  const look = workingSize(clip);
  const total = clip.starts.length;
  const bytes = look.width * look.height + 2 * Math.ceil(look.width / 2) * Math.ceil(look.height / 2);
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
