// A take's drawings as strokes on planes, and a vector take's own file.

import { readCamera } from '../../lots/index.ts';
import { picturesOnFrames, readShot } from '../../media/index.ts';
import { type Scene, type ShownShot, takeScene, vectorScene } from '../../vision/index.ts';
import { isLack, notApplicable } from '../finding.ts';
import type { Supplier } from '../tested-take.ts';

export const scenePart: Supplier<Scene> = {
  depends: async () => ({}),
  supply: async ({ lot, known, take: { clip }, part }, work) => {
    const camera = await readCamera(lot, known);
    if (clip.media.kind !== 'vector') return takeScene(clip, camera, work);
    const shot = await part('shot');
    return isLack(shot) ? shot : vectorScene(shot, clip.keys, camera);
  },
};

export const shotPart: Supplier<ShownShot> = {
  depends: async () => ({}),
  supply: async ({ take }) => {
    const { media } = take.clip;
    if (media.kind !== 'vector')
      return notApplicable('Only a vector take has planes, objects and an exposure sheet.');
    return { ...(await readShot(media.files[0] as string)), shown: picturesOnFrames(take.clip) };
  },
};
