// A clip's followed spans, in one file of the cache. A file for each would be thousands after an hour's marking.
import { entryPath, readJsonEntry } from '../../media/cache.ts';
import type { Clip } from '../../media/clip.ts';
import { replaceFile } from '../../system/durable.ts';
import { unlessMissing } from '../../system/errors.ts';
import { sha256 } from '../../system/hash.ts';
import type { Sighting } from './follow-points.worker.ts';

/** Raise this when the same span would be followed differently. */
const VERSION = 2;
/** Beside those in use, the latest few are kept for an undo or a retimed take. */
const SPARE_SPANS = 300;

type Found = Sighting[][];

export interface SpanCache extends AsyncDisposable {
  get: (recipe: unknown, follow: () => Promise<Found>) => Promise<Found>;
}

/** What was followed is saved on disposal, so work that is cancelled is not lost. */
export async function openSpanCache(clip: Clip): Promise<SpanCache> {
  const path = entryPath(['points', VERSION, clip.digest], 'json');
  const stored = new Map(await unlessMissing(readJsonEntry<[string, Found][]>(path)));
  const used = new Map<string, Found>();
  return {
    get: async (recipe, follow) => {
      const key = sha256(JSON.stringify(recipe));
      const found = used.get(key) ?? stored.get(key) ?? (await follow());
      used.set(key, found);
      return found;
    },
    [Symbol.asyncDispose]: async () => {
      if (used.keys().every((key) => stored.has(key))) return;
      const spare = [...stored].filter(([key]) => !used.has(key)).slice(-SPARE_SPANS);
      await replaceFile(path, JSON.stringify([...spare, ...used]));
    },
  };
}
