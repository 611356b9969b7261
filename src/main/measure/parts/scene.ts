import { isLack } from '../finding.ts';
import type { Scene } from '../scene/types.ts';
import { vectorScene } from '../scene/vector-scene.ts';
import type { Supplier } from '../subject.ts';

export default {
  depends: async () => ({}),
  supply: async ({ take, part }) => {
    const shot = await part('shot');
    return isLack(shot) ? shot : vectorScene(shot, take.clip, null);
  },
} satisfies Supplier<Scene>;
