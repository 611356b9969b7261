export { Measurer } from './background.ts';
export { exportTests, saveTests } from './export.ts';
export { isLack } from './finding.ts';
export { type MeasureOptions, measureTake, openSubject, subjectOf, tryTests } from './measure.ts';
export { givenMatte } from './parts/masks.ts';
export { type DatedResult, datedResults, parentOf, takeTests } from './standing.ts';
export { checkMeasurements, formatResults } from './store.ts';
export { type TracedFile, traceFiles } from './trace-files.ts';
export { trackPoints } from './track-points.ts';
