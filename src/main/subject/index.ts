export { addWeights, hasWeights, weightsPath } from './model/weights.ts';
export {
  exportMasks,
  type Followable,
  followedOutlines,
  followSubject,
  guessSubject,
  openFollowable,
  outlineSubject,
  requireEmptyFolder,
  stillOfFrame,
  tryModel,
} from './subject.ts';
