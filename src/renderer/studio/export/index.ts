export { DeliverDialog } from './DeliverDialog.tsx';
export { exportOutcome } from './ExportDialog.tsx';
export { ExportMenu } from './ExportMenu.tsx';
