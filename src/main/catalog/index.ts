export { LiveCatalog, listLots } from './catalog.ts';
export { checkLot } from './check-lot.ts';
export { kindOf, requireEvidence, viewEntry, viewEvidence } from './evidence.ts';
export { findAllLots, findLots, lotOfRoundIn, lotsAt, pathOfRound } from './find-lots.ts';
export { Inspection, inspectLot } from './inspection.ts';
export { lotKey, viewLot } from './lot-view.ts';
export { requireNewestTake, type TestRequest, testLots } from './test-lots.ts';
