import type { Shot } from '../../../common/formats/shot.ts';
import { readShot } from '../../media/vector.ts';
import { notApplicable } from '../finding.ts';
import type { Supplier } from '../subject.ts';

export default {
  depends: async () => ({}),
  supply: async ({ take }) => {
    const { kind, files } = take.clip.media;
    if (kind === 'vector') return readShot(files[0] as string);
    return notApplicable('Only a vector take has planes, objects and an exposure sheet.');
  },
} satisfies Supplier<Shot>;
