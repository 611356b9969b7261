import type { Point } from '../../../common/geometry.ts';
import { readCamera } from '../../lots/tracks.ts';
import { isLack } from '../finding.ts';
import { keysOf } from '../scene/exposure.ts';
import type { Scene } from '../scene/types.ts';
import { vectorScene } from '../scene/vector-scene.ts';
import type { Supplier } from '../subject.ts';
import { traceClip } from '../trace/trace-clip.ts';

export default {
  depends: async () => ({}),
  supply: async ({ lot, shelved, take: { clip }, part }, work) => {
    const given = await readCamera(lot, shelved);
    if (clip.media.kind === 'vector') {
      const shot = await part('shot');
      return isLack(shot) ? shot : vectorScene(shot, clip, given);
    }
    const { traces, exposure } = await traceClip(clip, work);
    return {
      cels: traces.map(({ strokes, ...trace }) => ({ character: strokes, trace })),
      exposure,
      keys: keysOf(clip.keys, exposure),
      camera: { path: given ?? exposure.map((): Point => [0, 0]), origin: given ? 'given' : 'assumed_still' },
    };
  },
} satisfies Supplier<Scene>;
