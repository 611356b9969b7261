export { KeyDrawings } from './KeyDrawings.tsx';
export { RetimeDialog } from './RetimeDialog.tsx';
export { SHEET_SHORTCUTS, SheetPanel } from './Sheet.tsx';
