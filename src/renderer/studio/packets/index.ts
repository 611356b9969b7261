export { ImportDialog } from './ImportDialog.tsx';
export { PacketActions } from './PacketActions.tsx';
