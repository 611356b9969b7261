import { isLack, notRun } from '../finding.ts';
import type { Feet } from '../specimen.ts';
import type { Supplier } from '../tested-take.ts';
import { motionPart } from './motion.ts';

/** Marked or filed feet come first. Without them, the feet are found on the silhouette. */
export const feetPart: Supplier<Feet> = {
  depends: motionPart.depends,
  supply: async ({ part, facts }) => {
    const motion = await part('motion');
    if (!isLack(motion) && motion.rig.feet.length > 0) return { motion };
    if (isLack(motion) && !motion.isUnmarked) return motion;
    const ground = await part('ground');
    if (isLack(ground)) {
      if (ground.needs) return ground;
      if (!isLack(motion)) return { motion };
      if (facts.isCycle) return motion;
      // One click on the subject spares the marking.
      const masks = await part('masks');
      return isLack(masks) && masks.needs === 'masks' ? notRun(masks.summary, 'masks') : motion;
    }
    const scene = await part('scene');
    return isLack(scene) ? scene : { ground, scene };
  },
};
