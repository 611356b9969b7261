// The takes that a lot stores.
import takeSchema from '../../../../schemas/take.schema.json' with { type: 'json' };
import type { Take } from '../../../common/formats/take.ts';
import { isSameFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { checker } from '../../system/index.ts';
import { type Hashed, namesIn, readRecord } from '../files.ts';
import type { Lot } from '../lot.ts';
import { hiddenTakes } from '../removed.ts';

export const TAKES = 'takes';
export const checkTake = checker<Take>(takeSchema);

export const takeFile = (name: string): string => `${TAKES}/${name}/take.json`;
export const takeMediaFolder = (name: string): string => `${TAKES}/${name}/media`;

export function takeNames(lot: Lot): Promise<string[]> {
  return namesIn(lot, TAKES);
}

export async function readTake(lot: Lot, name: string): Promise<Hashed<Take> | null> {
  const take = await readRecord(lot, takeFile(name), checkTake);
  if (!take || take.record.name === name.normalize()) return take;
  throw new Refusal(
    `${take.file} belongs to a take named "${take.record.name}". Give its folder that name again.`,
  );
}

/** Without those that were removed. */
export async function takesOldestFirst(lot: Lot): Promise<Take[]> {
  const hidden = await hiddenTakes(lot);
  const takes = await Promise.all(
    (await takeNames(lot))
      .filter((name) => !hidden.includes(name.normalize()))
      .map((name) => readTake(lot, name)),
  );
  return takes.flatMap((take) => take?.record ?? []).sort((a, b) => a.added_at.localeCompare(b.added_at));
}

/** The take of this name, in any letter case. */
export async function findTake(lot: Lot, name: string): Promise<Hashed<Take> | null> {
  const folder = (await takeNames(lot)).find((each) => isSameFolderName(each, name));
  return folder === undefined ? null : readTake(lot, folder);
}

export function frameCount({ timing, media }: Take): number {
  return timing?.length ?? media.frames;
}
