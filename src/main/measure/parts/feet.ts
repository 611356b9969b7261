import type { Supplier } from '../candidate.ts';
import { isLack } from '../finding.ts';
import type { Feet } from '../specimen.ts';
import { motionPart } from './motion.ts';

/** Marked or filed feet come first. Without them, the feet are found on the silhouette. */
export const feetPart: Supplier<Feet> = {
  depends: motionPart.depends,
  supply: async ({ part }) => {
    const motion = await part('motion');
    if (!isLack(motion) && motion.rig.feet.length > 0) return { motion };
    if (isLack(motion) && !motion.isUnmarked) return motion;
    const ground = await part('ground');
    if (isLack(ground)) return ground.needs ? ground : isLack(motion) ? motion : { motion };
    const scene = await part('scene');
    return isLack(scene) ? scene : { ground, scene };
  },
};
