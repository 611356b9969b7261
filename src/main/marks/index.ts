export { paintMark, paintOverlay, saveSketches, trace, zipSketches } from './paint.ts';
export { findMark, marksInLot, marksOfRound, marksOfVerdict } from './read.ts';
export { pinCitations, type ResolvedMarks, resolveMarks } from './resolve.ts';
