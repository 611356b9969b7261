// Assembled subjects: a movie in integrated/, and a frozen copy of each earlier one in integrated/revisions/.
import { basename, join } from 'node:path';
import type { Lot } from '../lot.ts';
import { reach, reachAll, reachFirst, reachJson } from './checkout.ts';
import { asNumber, listAt } from './fields.ts';
import { inLine, movieFootage, type Offer, type Offers } from './offer.ts';

export async function assembled(lot: Lot): Promise<Offers> {
  const current = join(lot.path, 'integrated');
  const frozen = await reachAll(lot, join(current, 'revisions'));
  const revision = async (folder: string): Promise<Omit<Offer, 'parent'> | null> => {
    const path = await reach(lot, folder, 'cartoon.mp4');
    if (!path) return null;
    const isCurrent = folder === current;
    return {
      name: isCurrent ? 'integrated' : `integrated-${basename(folder)}`,
      files: [path],
      citedAs: isCurrent ? [path, join(folder, 'shot.json'), join(folder, 'comparison.mp4')] : [folder],
      prepare: async () => {
        const keys = listAt(await reachJson(lot, folder, 'shot.json'), 'keys').map(asNumber);
        return { path, keys: keys.filter(Number.isInteger) };
      },
    };
  };
  const excerpts = [current, ...frozen.toReversed()].map((folder) => join(folder, 'source-excerpt.mp4'));
  return {
    takes: inLine(await Promise.all([...frozen, current].map(revision))),
    footage: movieFootage(await reachFirst(lot, excerpts)),
  };
}
