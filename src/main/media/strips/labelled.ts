import type { Work } from '../../../common/work.ts';
import { cached, entryPath } from '../cache.ts';
import type { Strip } from './build.ts';
import { type Labels, writeLabelled } from './labels.ts';
import { countFrames } from './mp4.ts';

/** The path of a strip's labelled copy in the cache, from where the studio can offer it as a download. */
export function labelledStrip<Role extends string>(
  strip: Strip<Role>,
  labels: Labels<Role>,
  work: Work = {},
): Promise<string> {
  const path = entryPath(['labelled', strip.path, labels], 'mp4');
  const make = (draft: string): Promise<void> => writeLabelled(strip, labels, draft, work);
  const read = async (): Promise<string | null> => ((await countFrames(path)) === strip.frames ? path : null);
  return cached({ path, read, make }, work.signal);
}
