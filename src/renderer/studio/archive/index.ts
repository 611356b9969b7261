export { ArchiveDialog } from './ArchiveDialog.tsx';
export { ArchiveMenu, BagNotice } from './ArchiveMenu.tsx';
export { Lines } from './parts.tsx';
