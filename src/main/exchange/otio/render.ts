import { basename, join } from 'node:path';
import { suggestFolderName } from '../../../common/names.ts';
import type { Work } from '../../../common/work.ts';
import type { OpenTake } from '../../lots/takes/shelf.ts';
import { buildStrip, saveStrip } from '../../media/index.ts';
import { MAX_HEIGHT, MIN_HEIGHT } from '../../media/limits.ts';
import { external, type Playable } from './in-place.ts';

/**
 * Writes the take into `folder` as a movie with its holds played out. Its name ends with part of the strip's
 * hash, so that lots of one name do not collide.
 */
export async function rendered(take: OpenTake, label: string, folder: string, work: Work): Promise<Playable> {
  const height = Math.min(Math.max(take.clip.height, MIN_HEIGHT), MAX_HEIGHT);
  const strip = await buildStrip({ inputs: [{ ...take, role: 'take' }], height, soundFrom: 'take' }, work);
  const path = join(folder, `${suggestFolderName(label)}-${basename(strip.path).slice(0, 8)}.mp4`);
  await saveStrip(strip, path, {}, work);
  return external(path, strip.frames, strip.fps);
}
