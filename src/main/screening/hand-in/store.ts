// One shot into its lot. A take that the lot already holds is used as it is.
import { basename } from 'node:path';
import { freeName, nameFromFile } from '../../../common/names.ts';
import type { Work } from '../../../common/work.ts';
import { createLot } from '../../lots/create-lot.ts';
import type { Lot } from '../../lots/lot.ts';
import { addTake } from '../../lots/takes/add-take.ts';
import { takeNames, takesOldestFirst } from '../../lots/takes/takes.ts';
import type { Opened, SoundShot } from './vet.ts';

export interface StoredShot {
  lot: Lot;
  after: string;
  /** The old take, where the hand-in gave one. */
  before?: string;
}

/** It ends a lot's title, since a class has many shots of one name. */
export function byline(author: string): string {
  return `, by ${author}`;
}

export async function storeShot(shot: SoundShot, work: Work): Promise<StoredShot> {
  const { handed, fps } = shot;
  const author = handed.author.trim();
  const title = handed.shot.trim() + byline(author);
  const { lot } = await createLot(shot.lot, { source: shot.source?.path, fps, title }, work);
  const keep = async ({ path, known }: Opened, given?: string): Promise<string> => {
    if (known) return known;
    const name = freeName(nameFromFile(basename(path)) || 'take', await takeNames(lot));
    const parent = given ?? (await takesOldestFirst(lot)).at(-1)?.name;
    return (await addTake(lot, { name, media: path, author, fps, parent }, work)).take.name;
  };
  const before = shot.old ? await keep(shot.old) : undefined;
  return { lot, before, after: await keep(shot.take, before) };
}
