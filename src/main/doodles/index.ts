export { classify } from './classify.ts';
export { asDoodle, creditOf, doodleThumbnail, fitted, isBlank, strokesOf } from './doodle.ts';
export { CONFIG_FILE, findModelFiles, openModel, WEIGHTS_FILE } from './model-folder.ts';
export {
  addModel,
  choicePath,
  chooseModel,
  chosenModel,
  type KeptModel,
  listModels,
  modelInUse,
  type NewModel,
} from './models.ts';
export {
  byName,
  describeLargest,
  gapsBetween,
  strokeStatistics,
  type Typicality,
  typicalityOf,
} from './population.ts';
export { checkDesign, wordOf } from './record.ts';
export {
  addReferences,
  type KeptReferences,
  listReferences,
  type NewReferences,
  openReferences,
  referenceDoubts,
  referenceFiles,
  referencesFolder,
  referencesPath,
} from './references.ts';
export type { Category, ChosenDoodle, Classification, Classifier, Population, References } from './types.ts';
