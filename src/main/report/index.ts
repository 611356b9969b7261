export type { BagFacts, BaggedLot } from './bag-facts.ts';
export { writeReport } from './write-folder.ts';
