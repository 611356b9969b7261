export { readStandings, type Standings, standingOf, takeInCut } from './approvals/cut.ts';
export { decideTake } from './approvals/decide.ts';
export { acceptApprovals, lostApprovals } from './approvals/memory.ts';
export { APPROVALS, approvalNames, readApproval, soundApprovals } from './approvals/records.ts';
export {
  type Citation,
  citationIn,
  citationsOf,
  cite,
  citedPath,
  isFileRef,
  reachCited,
  refsOf,
  roundOfEntry,
} from './citation.ts';
export { coverOf, findCover, lotFlipbook, lotPoster, openTakeOrFootage } from './covers.ts';
export { createLot, type NewLot } from './create-lot.ts';
export {
  DESIGN_FILE,
  findDesign,
  findDoodle,
  openDesign,
  readDesign,
  recordedCategory,
  setCategory,
  storeDesign,
} from './design.ts';
export {
  addFile,
  type Hashed,
  keepBytesInGit,
  lockLot,
  lotFile,
  namesIn,
  readOnce,
  readRecord,
  requireEditable,
  saveFile,
  snapshotOf,
  withoutSnapshot,
} from './files.ts';
export {
  acceptLedger,
  anchorFile,
  describeFault,
  extendHistory,
  type History,
  readAnchoredHistory,
  readHistory,
  soundEntries,
} from './history.ts';
export { changeItem, statedStage } from './item.ts';
export {
  asLot,
  ITEM_FILE,
  isLoneRecord,
  type Lot,
  ledgerFile,
  lotAt,
  openLot,
} from './lot.ts';
export { memoriesOf } from './memories.ts';
export {
  addReply,
  lockNotes,
  noteFilesOf,
  noteIds,
  readNote,
  readReply,
  replyIds,
  saveNote,
} from './notes/notes.ts';
export {
  buildLotStrip,
  gridPanels,
  labelLotStrip,
  lotPanels,
  lotSound,
  sourcePicture,
  takePicture,
} from './panels.ts';
export {
  changePolicy,
  POLICY_FILE,
  parsePolicy,
  policyPath,
  readPolicy,
  readStatedPolicy,
} from './policy.ts';
export { adoptFootageAndDoodle, adoptTake } from './public/adopt.ts';
export {
  checkoutOf,
  isInSight,
  nameIn,
  reach,
  reachFirst,
  reachJson,
  referenceBases,
  subjectOfLot,
} from './public/checkout.ts';
export { batchEntries, filesInBatch, readReportedTests, reportedEvidence } from './public/extras.ts';
export { asNumber, field, fieldText, listAt, textAt } from './public/fields.ts';
export { readReview, reviewFiles } from './public/reviews.ts';
export { citedSeconds, RECORD_FILE, readSourceRecord } from './public/source-record.ts';
export { findPoseFile, takesInPlace } from './public/takes.ts';
export {
  checkRemoval,
  followCitation,
  hiddenTakes,
  isRemovedLot,
  lotAsCited,
  REMOVAL_FILE,
  REMOVED,
  REMOVED_LOT,
  type Removed,
  readRemoved,
  refuseHiddenTake,
  removedAsLot,
} from './removed.ts';
export {
  lastSharing,
  nameUser,
  readPeople,
  recentFolders,
  rememberAuthor,
  rememberFolder,
  rememberSharing,
  systemUser,
} from './settings.ts';
export {
  pinnedSoundtrack,
  pinSoundtrack,
  readSoundtrack,
  removeSoundtrack,
  type SoundChange,
  type Soundtrack,
  setSoundtrack,
  soundtrackSource,
} from './soundtrack.ts';
export { alignLot, readAlignment, slideOf, UNALIGNED } from './source/alignment.ts';
export { editSourceRecord, rejectSource, sourceRejection } from './source/changes.ts';
export {
  FOLLOWED_FILE,
  followedMasksFile,
  forgetCharacter,
  openFollowed,
  readFollowed,
  saveFollowed,
} from './source/followed.ts';
export { findMasks, type LotMasks, openLotMasks } from './source/masks.ts';
export { type FootageRequest, openFootageRequest } from './source/request.ts';
export {
  ADDED_FOLDER,
  addMasks,
  FOOTAGE_FILE,
  FOOTAGE_FOLDER,
  hasFootage,
  openFootage,
  readSource,
  type Source,
} from './source/source.ts';
export { contentIdentity, copyClip, describeClip, storedName } from './stored-media.ts';
export { type AddedTake, addTake, type NewTake } from './takes/add-take.ts';
export {
  annotationsFile,
  openWithKeys,
  readAnnotations,
  readPoints,
  saveHolds,
  saveKeys,
  saveLabel,
  saveMatrix,
  savePoints,
} from './takes/annotations.ts';
export { followExports, readExports, settleDraft } from './takes/drafts.ts';
export { expectRevision } from './takes/evident-repair.ts';
export { keepDraft } from './takes/keep-draft.ts';
export {
  findKnownTake,
  type KnownTake,
  lineageOf,
  type OpenTake,
  openTake,
  requireTake,
  shownParent,
  shownTakeNames,
  type TakeOf,
  takeFinder,
  usualParent,
} from './takes/known-takes.ts';
export { findDrawings, retimeTake, timingForHolds } from './takes/retime.ts';
export {
  findTake,
  frameCount,
  readTake,
  TAKES,
  takeFile,
  takeMediaFolder,
  takeNames,
  takesOldestFirst,
} from './takes/takes.ts';
export { pointName, poseOf, readCamera, readStoredTrack } from './takes/tracks.ts';
