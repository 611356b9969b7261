export { dealPair, runLength } from './deal.ts';
export {
  checkRanking,
  dealtPairs,
  rankingIds,
  readRanking,
  readRankingEnd,
  readRankings,
} from './records.ts';
export { type EndedRanking, rankingResults, readEndedRanking, signRankingEnd } from './results.ts';
export { allRankingStatuses, latestRanking, rankingStatus } from './status.ts';
