export { cancelRound, closeRound } from './close.ts';
export { type Comparison, compare } from './compare.ts';
export { asEntered } from './measured.ts';
export { type NewRound, openRound, prepareRound } from './open.ts';
export { endRanking, type NewRanking, openRanking } from './ranking.ts';
