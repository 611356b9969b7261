import { isLack } from '../finding.ts';
import type { Head } from '../specimen.ts';
import type { Supplier } from '../tested-take.ts';
import { motionPart } from './motion.ts';

/** A marked or filed head comes first. Without one, it is found on the silhouette. */
export const headPart: Supplier<Head> = {
  depends: motionPart.depends,
  supply: async ({ part }) => {
    const motion = await part('motion');
    if (!isLack(motion) && motion.rig.head !== null) return { motion };
    if (isLack(motion) && !motion.isUnmarked) return motion;
    const [scene, ground] = [await part('scene'), await part('ground')];
    return isLack(scene) ? scene : { scene, ...(!isLack(ground) && { ground }) };
  },
};
