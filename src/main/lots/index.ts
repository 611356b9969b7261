export { adoptFootageAndDoodle, adoptTake } from './adopt.ts';
export { type Citation, citationIn, citationsOf, cite, roundOfEntry } from './citation.ts';
export { coverOf, findCover, lotFlipbook, lotPoster } from './covers.ts';
export { createLot, type NewLot } from './create-lot.ts';
export { DESIGN_FILE, findDesign, findDoodle, readDesign, recordedCategory, setCategory } from './design.ts';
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
export {
  BATCH_LEDGER_FILE,
  type Hashed,
  ITEM_FILE,
  isLoneRecord,
  isOurs,
  keepBytesInGit,
  type Lot,
  ledgerFile,
  lotAt,
  lotFile,
  namesIn,
  openLot,
  readRecord,
} from './lot.ts';
export { buildLotStrip, labelLotStrip, sourcePicture, takePicture } from './panels.ts';
export { POLICY_FILE, parsePolicy, policyPath, readPolicy } from './policy.ts';
export {
  checkoutOf,
  isInSight,
  nameIn,
  ownBatchFolderOf,
  reach,
  reachAll,
  reachFirst,
  reachJson,
  referenceBases,
  subjectOfLot,
} from './public/checkout.ts';
export { readOffers } from './public/families.ts';
export { asNumber, field, fieldText, listAt, textAt } from './public/fields.ts';
export type { Offer } from './public/offer.ts';
export { readReportedTests } from './public/reported-tests.ts';
export { readReview, reviewFiles } from './public/reviews.ts';
export { readSourceRecord } from './public/source-record.ts';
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
export { alignLot, readAlignment, slideOf, UNALIGNED } from './source/alignment.ts';
export { editSourceRecord, rejectSource, sourceRejection } from './source/changes.ts';
export { findMasks, type LotMasks, openLotMasks } from './source/masks.ts';
export {
  FOOTAGE_FILE,
  FOOTAGE_FOLDER,
  hasFootage,
  openFootage,
  readSource,
  type Source,
} from './source/source.ts';
export { contentIdentity, describeClip, storedName } from './stored-media.ts';
export { type AddedTake, addTake, type NewTake } from './takes/add-take.ts';
export {
  markHolds,
  openWithKeys,
  readAnnotations,
  readPoints,
  saveKeys,
  savePoints,
} from './takes/annotations.ts';
export { followExports, readExports, settleDraft } from './takes/drafts.ts';
export { keepDraft } from './takes/keep-draft.ts';
export {
  findKnownTake,
  isOffer,
  type KnownTake,
  lineageOf,
  type OpenTake,
  offerDigest,
  offeredTakes,
  openTake,
  requireTake,
  type TakeOf,
  takeFinder,
} from './takes/known-takes.ts';
export { noteIds, readNote, saveNote } from './takes/notes.ts';
export { findDrawings, retimeTake, timingForHolds } from './takes/retime.ts';
export {
  findTake,
  frameCount,
  readTake,
  TAKES,
  takeMediaFolder,
  takeNames,
  takesOldestFirst,
} from './takes/takes.ts';
export { pointName, poseOf, readCamera, readStoredTrack } from './takes/tracks.ts';
