// Critics' pins and sketches, each painted on its frame.
import { writeFile } from 'node:fs/promises';
import type { MarkView } from '../../common/review/critic-marks.ts';
import type { Work } from '../../common/work.ts';
import { cached, entryPath } from '../media/cache.ts';
import { paintMark } from '../review/marks/index.ts';
import { sha256 } from '../system/hash.ts';
import type { Dossier } from './dossier.ts';
import { STILL_HEIGHT } from './stills.ts';

/** Paths in the cache, by mark. One that has no place, or whose frame cannot be read, has none. */
export async function paintMarks(
  { reading, verdicts, withheld }: Dossier,
  work: Work,
): Promise<Map<string, string>> {
  const paint = async ({ id, place }: MarkView): Promise<[string, string] | null> => {
    if (!place || withheld.has(place.take ?? '')) return null;
    const png = await paintMark(reading.lot, place, STILL_HEIGHT, work);
    const make = (draft: string): Promise<void> => writeFile(draft, png);
    return [id, await cached({ path: entryPath(sha256(png), 'png'), read: async (path) => path, make })];
  };
  return new Map(
    await reading.each(
      verdicts.flatMap(({ marks }) => marks),
      paint,
    ),
  );
}
