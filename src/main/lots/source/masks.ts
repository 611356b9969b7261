// A lot's masks: checking them before they go in, and reading those that it has.

import { resolve } from 'node:path';
import type { Followed } from '../../../common/formats/followed.ts';
import type { Drawing } from '../../../common/geometry.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { type Clip, findMedia, hashFiles, openClip } from '../../media/index.ts';
import { forgivingChecker, parseJson, readSmallFile, sha256 } from '../../system/index.ts';
import { cutOutPictures, isSameShape, type Matte } from '../../vision/index.ts';
import { lotFile } from '../files.ts';
import type { Lot } from '../lot.ts';
import { requirePixels } from '../pixels.ts';
import { findMasksFile } from '../public/extras.ts';
import { contentIdentity, notAsRecorded, openStored } from '../stored-media.ts';
import { openFollowed, readFollowed } from './followed.ts';
import { readSource, type StoredMasks } from './source.ts';

/** Pictures, the path of a file of polygons, or what was followed from a click. */
export type LotMasks = { digest: string } & (StoredMasks | { polygons: string } | { followed: Followed });

const POINT = { type: 'array', items: { type: 'number' }, minItems: 2, maxItems: 2 };
const checkPolygons = forgivingChecker<Drawing>({ type: 'array', items: { type: 'array', items: POINT } });

/** Opens no media. */
export async function findMasks(lot: Lot): Promise<LotMasks | null> {
  const followed = await readFollowed(lot);
  if (followed) return { digest: `sha256:${followed.sha256}`, followed };
  const stored = (await readSource(lot))?.masks;
  if (stored) {
    const { folder, media } = stored;
    const digest = contentIdentity(media);
    if (media.kind !== 'vector') return { digest, ...stored };
    return { digest, polygons: await lotFile(lot, `${folder}/${media.files[0]?.name}`) };
  }
  const polygons = await findMasksFile(lot);
  return polygons ? { digest: `sha256:${(await hashFiles([polygons], {}))[0]}`, polygons } : null;
}

export async function openLotMasks(
  lot: Lot,
  masks: LotMasks,
  frames: number,
  work: Work,
): Promise<Clip | Drawing[] | Matte> {
  if ('followed' in masks) return openFollowed(lot, masks.followed);
  if ('media' in masks) return openStored(lot, masks.folder, masks.media, work);
  const bytes = await readSmallFile(masks.polygons);
  if (masks.digest !== `sha256:${sha256(bytes)}`) throw notAsRecorded(masks.polygons);
  return parsePolygons(bytes, masks.polygons, frames);
}

/** Masks are checked against the footage before they go in. */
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

/** The file gives polygons by frame number from 0, or in a list. A frame that it leaves out has none. */
function parsePolygons(bytes: Uint8Array, path: string, frames: number): Drawing[] {
  const file = parseJson(bytes, path, (value) => value);
  const polygons = Array.from({ length: frames }, (): Drawing => []);
  for (const [key, value] of Object.entries(file instanceof Object ? file : {})) {
    if (!/^\s*\d+\s*$/.test(key)) {
      throw new Refusal(
        `${path} has "${key}" where a frame number should be. Give masks as {"0": [[[x, y], …]], "1": …}.`,
      );
    }
    const frame = Number(key);
    if (frame >= frames) {
      throw new Refusal(
        `${path} has a mask for frame ${frame}, but the footage has ${counted(frames, 'frame')}. Number them from 0.`,
      );
    }
    polygons[frame] = checkPolygons(value ?? [], `${path}, in the polygons of frame ${frame}`);
  }
  requirePixels(polygons.flat(2), path);
  if (polygons.some((frame) => frame.some((corners) => corners.length > 2))) return polygons;
  throw new Refusal(`${path} holds no polygon of three corners or more. Export the masks again.`);
}
