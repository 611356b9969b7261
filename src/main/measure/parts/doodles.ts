// What the tests against doodles are given: the category, the lot's own doodle, real ones and a classifier.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Drawing } from '../../../common/geometry.ts';
import { categoryKey } from '../../../common/measure/index.ts';
import {
  type Category,
  type ChosenDoodle,
  type Classifier,
  CONFIG_FILE,
  choicePath,
  classify,
  creditOf,
  findModelFiles,
  isBlank,
  modelInUse,
  openModel,
  openReferences,
  type References,
  referenceDoubts,
  referenceFiles,
  referencesFolder,
  referencesPath,
  strokesOf,
  WEIGHTS_FILE,
} from '../../doodles/index.ts';
import { findDesign, findDoodle, type Lot, recordedCategory } from '../../lots/index.ts';
import { hashFiles } from '../../media/index.ts';
import { unlessMissing } from '../../system/index.ts';
import { isLack, notApplicable, notRun } from '../finding.ts';
import type { OpenTestedTake, Supplier, TestedTake } from '../tested-take.ts';

export const categoryPart: Supplier<Category> = {
  depends: async ({ lot }) => ({ category: await recordedCategory(lot) }),
  supply: async (tested) => {
    const { lot, reference, model } = tested;
    const name = (await recordedCategory(lot)) ?? (await categoryOfShot(tested));
    if (name) return { name };
    return (reference ?? model ?? (await findDesign(lot))) === null
      ? notApplicable('This is for doodles. To use it, give the lot a category, such as "camel".')
      : notRun('Give the lot a category, such as "camel", to say what is drawn.', 'category');
  },
};

async function categoryOfShot(tested: OpenTestedTake): Promise<string> {
  const shot = await tested.part('shot');
  return !isLack(shot) && typeof shot.category === 'string' ? shot.category.trim() : '';
}

export const doodlePart: Supplier<ChosenDoodle> = {
  depends: async ({ lot }) => ({ drawing: await findDoodle(lot) }),
  supply: async ({ lot }) => {
    const design = await findDesign(lot);
    if (!design) return notRun('Give the lot the doodle that its character comes from.', 'doodle');
    const strokes = strokesOf(design.drawing);
    return isBlank(strokes) ? notRun("The lot's doodle is blank.") : { strokes, credit: creditOf(design) };
  },
};

export const referencesPart: Supplier<References> = {
  depends: referenceHashes,
  supply: async ({ part, reference }, work) => {
    const found = await part('category');
    if (isLack(found)) return found;
    const category = found.name;
    const path = reference ?? referencesPath(category);
    if (reference === undefined && !existsSync(path)) {
      const summary = `Add real doodles of "${category}" as references, to compare the keys with.`;
      return { ...notRun(summary, 'references'), details: { category } };
    }
    const doodles = await openReferences(path, work);
    return { ...doodles, word: doodles.word ?? category, warnings: referenceDoubts(doodles, category) };
  },
};

/** Enough to tell, within about seven points, what percentage of real doodles pass. */
const REAL_DOODLES_TRIED = 200;

export const classifierPart: Supplier<Classifier> = {
  depends: async (tested) => {
    const model = await modelHashes(tested);
    return model && { model, doodles: await referenceHashes(tested) };
  },
  supply: async (tested, work) => {
    const found = await tested.part('category');
    if (isLack(found)) return found;
    const category = found.name;
    const folder = tested.model ?? (await modelInUse());
    if (folder === null) return notRun('Add a classifier, to say what each drawing looks like.', 'model');
    const model = await openModel(folder);
    const label = model.labels.indexOf(categoryKey(category));
    if (label < 0) {
      return notRun(
        `The model "${model.name}" does not know "${category}". Change the lot's category, or add a model that does.`,
      );
    }
    const scene = await tested.part('scene');
    if (isLack(scene)) return scene;
    const characters = scene.cels.map(({ character }) => character);
    const readings = await classify(model, label, characters, work);
    const real = await classify(model, label, await realDoodlesOf(tested, category), work);
    return {
      category,
      model: { name: model.name, digest: model.digest },
      readings,
      realDoodles: real.map(({ probability }) => probability),
    };
  },
};

async function realDoodlesOf(tested: OpenTestedTake, category: string): Promise<Drawing[]> {
  const references = await tested.part('references');
  if (isLack(references) || categoryKey(references.word) !== categoryKey(category)) return [];
  return references.drawings.slice(0, REAL_DOODLES_TRIED).map((text) => JSON.parse(text));
}

/** Null where the studio has no doodles for the take. */
async function referenceHashes(tested: TestedTake): Promise<string[] | null> {
  const files = await referenceCandidates(tested);
  return files.length > 0 ? hashesOf(tested.lot, files) : null;
}

/** Null where the studio has no classifier. */
async function modelHashes({ lot, model }: TestedTake): Promise<string[] | null> {
  lot.consulted?.add(choicePath());
  const folder = model ?? (await modelInUse());
  if (!folder) return null;
  const files = await findModelFiles(folder);
  return hashesOf(lot, files ?? [join(folder, WEIGHTS_FILE), join(folder, CONFIG_FILE)]);
}

async function referenceCandidates({ lot, known, reference }: TestedTake): Promise<string[]> {
  if (reference !== undefined) return [reference];
  const category = await recordedCategory(lot);
  if (category) return [referencesPath(category)];
  if (!known.isVector) return [];
  // A shot may name any category, and is too large to open for that.
  lot.consulted?.add(referencesFolder());
  return referenceFiles();
}

function hashesOf(lot: Lot, files: string[]): Promise<string[] | null> {
  for (const file of files) lot.consulted?.add(file);
  return unlessMissing(hashFiles(files, {}));
}
