import { readCamera } from '../../lots/index.ts';
import { rasterScene, type Scene, vectorScene } from '../../vision/index.ts';
import { isLack } from '../finding.ts';
import type { Supplier } from '../subject.ts';

export default {
  depends: async () => ({}),
  supply: async ({ lot, shelved, take: { clip }, part }, work) => {
    const camera = await readCamera(lot, shelved);
    if (clip.media.kind !== 'vector') return rasterScene(clip, camera, work);
    const shot = await part('shot');
    return isLack(shot) ? shot : vectorScene(shot, clip.keys, camera);
  },
} satisfies Supplier<Scene>;
