export { addWeights, hasWeights, weightsPath } from './model/weights.ts';
export {
  exportMasks,
  followedOutlines,
  followSubject,
  guessSubject,
  openTrimmed,
  outlineSubject,
  requireEmptyFolder,
  stillOfFrame,
  tryModel,
} from './subject.ts';
