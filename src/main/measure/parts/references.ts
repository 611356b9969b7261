import { existsSync } from 'node:fs';
import { openReferences, type References, referenceDoubts, referencesPath } from '../../doodles/index.ts';
import { referenceHashes } from '../doodle-inputs.ts';
import { isLack, notRun } from '../finding.ts';
import type { Supplier } from '../subject.ts';

export default {
  depends: referenceHashes,
  supply: async ({ part, reference }, work) => {
    const found = await part('category');
    if (isLack(found)) return found;
    const category = found.name;
    const path = reference ?? referencesPath(category);
    if (reference === undefined && !existsSync(path)) {
      const summary = `Add real doodles of "${category}" as references, to compare the keys with.`;
      return { ...notRun(summary, 'references'), details: { category } };
    }
    const doodles = await openReferences(path, work);
    return { ...doodles, word: doodles.word ?? category, warnings: referenceDoubts(doodles, category) };
  },
} satisfies Supplier<References>;
