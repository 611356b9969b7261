export { paintMark, paintOverlay } from './paint.ts';
export { marksInLot, marksOfRound, marksOfVerdict, marksOnTake } from './read.ts';
