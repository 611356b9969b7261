export { ArchiveDialog } from './ArchiveDialog.tsx';
export { archiveItems, BagNotice, VerifyDialog } from './actions.tsx';
export { FoldedLines, Lines } from './parts.tsx';
