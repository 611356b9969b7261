export { RankingPage } from './RankingPage.tsx';
export { OpenRankingDialog, OpenRankings, Rankings } from './Rankings.tsx';
