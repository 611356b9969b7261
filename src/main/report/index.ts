export type { BagFacts, LotInBag } from './bag-facts.ts';
export { type CsvOptions, saveCsv } from './csv/save.ts';
export type { LotPlace } from './dossier.ts';
export { saveReport } from './save.ts';
export { isReportFile, writeReport } from './write-folder.ts';
