export {
  type Answers,
  type ChoiceModel,
  type Choices,
  type Contrast,
  chancesOf,
  covarianceOf,
  fitChoices,
  leadOf,
  Z_95,
} from './choice-model.ts';
export { leaderboardOf } from './leaderboard.ts';
export { mostBalancingPair, mostTellingPair } from './next-pair.ts';
export { pairsAmong, type TakePair } from './strengths.ts';
export { fitVotesFile } from './votes-file.ts';
