// A lot keeps its masks for good, so they are checked against the footage before they go in.
import { resolve } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { isSameShape } from '../../measure/masks/line-up.ts';
import { cutOutPictures } from '../../measure/masks/read-matte.ts';
import { findMedia } from '../../media/clips/find-media.ts';
import { type Clip, openClip } from '../../media/index.ts';
import { sha256 } from '../../system/hash.ts';
import { readSmallFile } from '../../system/json.ts';
import { parsePolygons } from './polygons.ts';

export async function openMasks(path: string, footage: Clip, work: Work): Promise<Clip> {
  if ((await findMedia(path)).kind === 'vector') return openPolygons(resolve(path), footage);
  const masks = await openClip(path, { fps: footage.fps }, work);
  if (masks.frames !== footage.frames) {
    throw new Refusal(
      `${path} has ${counted(masks.frames, 'mask')}, but the footage has ` +
        `${counted(footage.frames, 'frame')}. Give one mask for each frame.`,
    );
  }
  // One picture is enough to refuse footage that is given in place of its masks.
  const middle = masks.starts.length >> 1;
  await cutOutPictures(masks, { start: middle, end: middle + 1 }, { signal: work.signal });
  return { ...masks, warnings: [...gapWarning(masks), ...shapeWarning(masks, footage)] };
}

/** Polygons have no size, rate or length but the footage's. */
async function openPolygons(path: string, footage: Clip): Promise<Clip> {
  const bytes = await readSmallFile(path);
  parsePolygons(bytes, path, footage.frames);
  const hash = sha256(bytes);
  const media: Clip['media'] = { kind: 'vector', files: [path] };
  return { ...footage, media, hashes: [hash], digest: sha256(hash), firstNumber: 0, warnings: [] };
}

function gapWarning({ media, frames }: Clip): string[] {
  const missing = media.kind === 'sequence' ? frames - media.files.length : 0;
  return missing > 0 ? [`${counted(missing, 'frame has', 'frames have')} no mask. Tests skip those.`] : [];
}

function shapeWarning(masks: Clip, footage: Clip): string[] {
  if (isSameShape(masks, footage)) return [];
  return [
    `The masks are ${masks.width}×${masks.height}, and are stretched over the footage's ${footage.width}×${footage.height}.`,
  ];
}
