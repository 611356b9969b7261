export { FolderField } from './FolderField.tsx';
export {
  AuthorField,
  CategoryField,
  CriticsField,
  FootageExtras,
  type FootageKey,
  LotChoice,
  MASKS_HINT,
  MEDIA_HINT,
  RateField,
  TakeSelect,
  typedReference,
} from './fields.tsx';
export { MediaField, usePicks } from './MediaField.tsx';
export {
  entriesIn,
  isFolder,
  isForOneLot,
  isVerdictName,
  type Picked,
  type PickedFile,
  pickedFile,
  pickedFromInput,
  sheetIn,
  upload,
  uploadAll,
  useDrop,
} from './picked.ts';
export { More, OutcomeDialog, type SavedOutcome, TaskDialog, type Typed, typedIn } from './TaskDialog.tsx';
export { treeFromDrop, treeFromInput, treeOf } from './trees.ts';
