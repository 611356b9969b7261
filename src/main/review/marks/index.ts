export { paintMark, paintOverlay } from './paint.ts';
export { findMark, marksInLot, marksOfRound, marksOnTake } from './read.ts';
export { saveSketches, zipSketches } from './sketches.ts';
export { marksOfVerdict } from './view.ts';
