// A lot of many takes, and critics who rank them without a browser.
import { join } from 'node:path';
import { addTake, createLot } from '../../src/main/lots/index.ts';
import { numberedMovie } from './numbered.ts';
import { scratch } from './scratch.ts';

/** Each take's pictures carry its place among `names` as their tag. */
export async function lotOfMany(names, { source, folder = scratch() } = {}) {
  const { lot } = await createLot(join(folder, 'timings'), { source });
  for (const [tag, name] of names.entries()) {
    const media = await numberedMovie(join(scratch(), 'take.mp4'), {
      frames: 6 + 2 * (tag >> 2),
      tag: tag % 4,
    });
    await addTake(lot, { name, media, author: tag === 0 ? 'The Assistant' : 'The Animator' });
  }
  return lot;
}
