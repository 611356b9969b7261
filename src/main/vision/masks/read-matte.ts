// Masks as silhouettes, from pictures or from polygons.

import type { Drawing } from '../../../common/geometry.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import {
  type Clip,
  cachedJson,
  decodedPictures,
  picturesOnFrames,
  type Size,
  type Span,
} from '../../media/index.ts';
import { runInWorker } from '../../system/index.ts';
import { scaleOf, standardSize } from '../scale.ts';
import type { Matte, Silhouette } from './silhouette.ts';

const LABEL = 'Reading the masks';
const POLYGON_BATCH = 100;

/** From an image sequence or a matte movie. A frame whose file is missing has no mask. */
export async function readMatte(clip: Clip, work: Work): Promise<Matte> {
  const { starts, digest, media } = clip;
  const read = (): Promise<Silhouette[]> => cutOutPictures(clip, { start: 0, end: starts.length }, work);
  const pictures = await cachedJson(['matte', digest], read, work.signal);
  const silhouettes = picturesOnFrames(clip).map((picture, frame) =>
    media.kind === 'sequence' && starts[picture] !== frame ? [] : (pictures[picture] ?? []),
  );
  return { ...standardSize(clip), silhouettes };
}

export async function cutOutPictures(clip: Clip, pictures: Span, work: Work): Promise<Silhouette[]> {
  const { media, coding } = clip;
  const size = standardSize(clip);
  const isLossy = coding.isNoisy || Boolean(coding.isLossy);
  const cut = { clip, pictures, look: { ...size, isMask: true } };
  // Most masks are grey, and moving their bytes about is most of the work.
  const [format, bytes] = coding.isGrey ? (['gray', 1] as const) : (['rgba', 4] as const);
  const silhouettes: Silhouette[] = [];
  for await (const data of decodedPictures(cut, format, bytes * size.width * size.height, work.signal)) {
    work.report?.({ label: LABEL, done: silhouettes.length, total: pictures.end - pictures.start });
    const silhouette = await runInWorker('cut-out', { ...size, data, isLossy }, work.signal);
    if (!silhouette) {
      const file = media.files[pictures.start + silhouettes.length] ?? media.files[0];
      throw new Refusal(
        `${file} is a picture of many tones, not a mask. Give the subject in one flat colour on another, or on transparency.`,
      );
    }
    silhouettes.push(silhouette);
  }
  return silhouettes;
}

/** From each frame's polygons, on a picture of the size `drawnAt`. `digest` is of the file that holds them. */
export function fillMatte(frames: Drawing[], digest: string, drawnAt: Size, work: Work): Promise<Matte> {
  const size = standardSize(drawnAt);
  const zoom = 1 / scaleOf(drawnAt);
  const fill = async (): Promise<Matte> => {
    const silhouettes: Silhouette[] = [];
    for (let done = 0; done < frames.length; done += POLYGON_BATCH) {
      work.report?.({ label: LABEL, done, total: frames.length });
      const batch = { frames: frames.slice(done, done + POLYGON_BATCH), size, zoom };
      silhouettes.push(...(await runInWorker('fill-polygons', batch, work.signal)));
    }
    return { ...size, silhouettes };
  };
  return cachedJson(['polygons', digest, frames.length, size, zoom], fill, work.signal);
}
