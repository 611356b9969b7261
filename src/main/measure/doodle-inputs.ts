// The hashes of the doodles and the classifier that a take would be measured with.
import { join } from 'node:path';
import {
  CONFIG_FILE,
  choicePath,
  findModelFiles,
  modelInUse,
  referenceFiles,
  referencesFolder,
  referencesPath,
  WEIGHTS_FILE,
} from '../doodles/index.ts';
import { isOffer, type KnownTake, type Lot, recordedCategory } from '../lots/index.ts';
import { hashFiles } from '../media/index.ts';
import { unlessMissing } from '../system/index.ts';
import type { Subject } from './subject.ts';

/** Null where the studio has no doodles for the take. */
export async function referenceHashes(subject: Subject): Promise<string[] | null> {
  const files = await referenceCandidates(subject);
  return files.length > 0 ? hashesOf(subject.lot, files) : null;
}

/** Null where the studio has no classifier. */
export async function modelHashes({ lot, model }: Subject): Promise<string[] | null> {
  lot.consulted?.add(choicePath());
  const folder = model ?? (await modelInUse());
  if (!folder) return null;
  const files = await findModelFiles(folder);
  return hashesOf(lot, files ?? [join(folder, WEIGHTS_FILE), join(folder, CONFIG_FILE)]);
}

async function referenceCandidates({ lot, shelved, reference }: Subject): Promise<string[]> {
  if (reference !== undefined) return [reference];
  const category = await recordedCategory(lot);
  if (category) return [referencesPath(category)];
  if (!isVector(shelved)) return [];
  // A shot may name any category, and is too large to open for that.
  lot.consulted?.add(referencesFolder());
  return referenceFiles();
}

function isVector(take: KnownTake): boolean {
  return isOffer(take) ? take.files.some((file) => file.endsWith('.json')) : take.media.kind === 'vector';
}

function hashesOf(lot: Lot, files: string[]): Promise<string[] | null> {
  for (const file of files) lot.consulted?.add(file);
  return unlessMissing(hashFiles(files, {}));
}
