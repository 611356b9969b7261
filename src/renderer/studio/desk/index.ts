export {
  type Desk,
  type LotDialogProps,
  type ShownTakes,
  seekOwnFrame,
  takeIn,
  useDesk,
  useOwnFrame,
  withRole,
} from './desk.ts';
export { claimDrop, openWithDrop } from './dropped.ts';
export { leaveFocus, useUndoKey } from './keyboard.ts';
export type { Retiming } from './useHolds.ts';
export { useKept } from './useKept.ts';
export { useLateHolds } from './useLateHolds.ts';
