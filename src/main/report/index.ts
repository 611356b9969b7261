export { type CsvOptions, formatCsv, notesCsv, saveCsv } from './csv/save.ts';
export type { BagFacts, LotInBag, LotLocation } from './lot-report.ts';
export { MediaNames } from './media-names.ts';
export { checkOutside } from './outcome.ts';
export { renderDocument } from './page/document.ts';
export { bullets, facts, type Markable, type Markup, statusBadge, words } from './page/markup.ts';
export { stripFigure } from './page/pictures.ts';
export { saveReport } from './save.ts';
export { isReportFile, withMediaInside, writeReport } from './write.ts';
