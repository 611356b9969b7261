// A take's drawings as strokes on planes, and a vector take's own file.

import { openFollowed, readCamera, readFollowed } from '../../lots/index.ts';
import { picturesOnFrames, readShot } from '../../media/index.ts';
import { followedScene, type Scene, type ShownShot, takeScene, vectorScene } from '../../vision/index.ts';
import { isLack, notApplicable, notRun } from '../finding.ts';
import type { Supplier } from '../tested-take.ts';

const NO_CHARACTER = notRun(
  'The character cannot be told from its background, which pans or is redrawn. Click the character, or export it alone, on transparency or on one colour.',
  'character',
);

export const scenePart: Supplier<Scene> = {
  depends: async () => ({}),
  supply: async ({ lot, known, take: { clip }, part }, work) => {
    const camera = await readCamera(lot, known);
    const followed = await readFollowed(lot, known.name);
    if (followed) return followedScene(clip, await openFollowed(lot, followed, known.name), camera, work);
    if (clip.media.kind !== 'vector') return (await takeScene(clip, camera, work)) ?? NO_CHARACTER;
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
