export { ArchiveDialog } from './ArchiveDialog.tsx';
export { archiveItems, BagNotice, VerifyDialog } from './actions.tsx';
export { Lines } from './parts.tsx';
