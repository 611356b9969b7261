import { isLack, notRun } from '../finding.ts';
import type { Feet } from '../specimen.ts';
import type { Supplier } from '../tested-take.ts';
import { UNMATCHED } from './ground.ts';
import { motionPart } from './motion.ts';

const UNPLANTED = notRun(
  'Sweatbox cannot tell a slide from a step here, since no matched footage shows when a foot is meant to be planted. Mark the feet on the keys, or add the take with a poses file.',
  'points',
);

/** Marked or filed feet come first. Without them, the feet are found on the silhouette. */
export const feetPart: Supplier<Feet> = {
  depends: motionPart.depends,
  supply: async ({ part, facts }) => {
    const motion = await part('motion');
    if (!isLack(motion) && motion.rig.feet.length > 0) return { motion };
    if (isLack(motion) && !motion.isUnmarked) return motion;
    const [ground, scene] = [await part('ground'), await part('scene')];
    if (!isLack(ground)) return isLack(scene) ? scene : { ground, scene };
    if (ground !== UNMATCHED) return ground;
    if (!isLack(motion)) return { motion };
    if (facts.isCycle) return UNPLANTED;
    // A click on the subject, or on the character, spares the marking.
    const masks = await part('masks');
    if (isLack(masks)) return masks.needs === 'masks' ? notRun(masks.summary, 'masks') : UNPLANTED;
    return isLack(scene) && scene.needs ? scene : UNPLANTED;
  },
};
