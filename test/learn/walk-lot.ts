import { join } from 'node:path';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { drawWalk, skating, walk } from '../measure/stick-walk.ts';
import { movies } from '../support/movies.ts';

/** A lot whose take "sliding" fails M4, and whose revision "planted" passes it. */
export async function walkLot(folder) {
  const poses = walk({ frames: 24 });
  const { lot } = await createLot(join(folder, 'walk'), { source: (await movies()).source });
  await addTake(lot, { name: 'sliding', author: 'The Animator', ...drawWalk(skating(poses, 2)) });
  await addTake(lot, { name: 'planted', author: 'The Animator', parent: 'sliding', ...drawWalk(poses) });
  return lot;
}
