import { picturesOnFrames, readShot } from '../../media/index.ts';
import type { ShownShot } from '../../vision/index.ts';
import { notApplicable } from '../finding.ts';
import type { Supplier } from '../subject.ts';

export default {
  depends: async () => ({}),
  supply: async ({ take }) => {
    const { media } = take.clip;
    if (media.kind !== 'vector')
      return notApplicable('Only a vector take has planes, objects and an exposure sheet.');
    return { ...(await readShot(media.files[0] as string)), shown: picturesOnFrames(take.clip) };
  },
} satisfies Supplier<ShownShot>;
