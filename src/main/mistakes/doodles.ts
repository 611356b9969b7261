// Removing and replacing the real doodles and classifiers that the studio keeps for every lot.

import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename } from 'node:path';
import type { BinItem } from '../../common/bin.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import {
  addModel,
  addReferences,
  chooseModel,
  chosenModel,
  type KeptModel,
  type KeptReferences,
  modelInUse,
  type NewModel,
  type NewReferences,
  referencesPath,
} from '../doodles/index.ts';
import { asLot, type Lot, lockLot, type Removed, readRemoved } from '../lots/index.ts';
import { homePath, namesInFolder, portablePath } from '../system/index.ts';
import { binItemOf, putBack, setAside } from './aside.ts';

/** The studio's own folder keeps what was removed from it as a lot does. */
export async function homeAsLot(): Promise<Lot> {
  await mkdir(homePath(), { recursive: true });
  return asLot(homePath(), { title: 'Sweatbox' });
}

/** Any others that the category has go to the bin. */
export function replaceReferences(request: NewReferences, work?: Work): Promise<KeptReferences> {
  return addReferences({ ...request, makeWay: removeReferences }, work);
}

export function removeReferences(category: string): Promise<BinItem> {
  const path = referencesPath(category);
  return removeFromHome('references', basename(path, '.ndjson'), existsSync(path) ? path : null);
}

/** The one that was in use goes to the bin. */
export async function replaceClassifier(request: NewModel, work?: Work): Promise<KeptModel> {
  const old = await modelInUse();
  const kept = await addModel(request, work);
  if (old && old !== kept.path) await removeClassifier(basename(old));
  return kept;
}

/** With no name, the one that was last in use. */
export async function removeClassifier(given?: string): Promise<BinItem> {
  const name = given ?? (await chosenModel());
  if (name === undefined) throw new Refusal('The studio has no classifier to remove.');
  const isThere = (await namesInFolder(homePath('models'))).includes(name);
  return removeFromHome('classifier', name, isThere ? homePath('models', name) : null);
}

/** A classifier is used again from then on. Real doodles change places with those that replaced them. */
export async function restoreToHome(home: Lot, removed: Removed): Promise<BinItem | null> {
  const { what, name, paths } = removed;
  const isTaken = paths.some((path) => existsSync(homePath(path)));
  const displaced = isTaken
    ? await (what === 'references' ? removeReferences : removeClassifier)(name)
    : null;
  await lockLot(home, (home) => putBack(home, removed));
  if (what === 'classifier') await chooseModel(name);
  return displaced;
}

async function removeFromHome(
  what: 'references' | 'classifier',
  name: string,
  path: string | null,
): Promise<BinItem> {
  return lockLot(await homeAsLot(), async (home) => {
    const removed = path
      ? await setAside(home, { what, name, is_kept: false, paths: [portablePath(home.path, path)] })
      : (await readRemoved(home)).findLast((each) => each.what === what && each.name === name);
    if (removed) return binItemOf(null, removed);
    throw new Refusal(
      `The studio has no ${what === 'references' ? 'real doodles of' : 'classifier named'} "${name}". Check the name.`,
    );
  });
}
