export { AddTakeDialog } from './AddTakeDialog.tsx';
export { DraftCard, ExportFolder } from './Drafts.tsx';
export { ChecklistSection, Standing } from './Standing.tsx';
export { Planes, Takes } from './Takes.tsx';
