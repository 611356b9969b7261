// The functions behind the lot and review commands, gathered so that one lazy import loads them.

export {
  checkLot,
  findAllLots,
  Inspection,
  inspectLot,
  listLots,
  lotOfRoundIn,
  lotsAt,
  requireNewestTake,
  testLots,
  viewLot,
} from '../catalog/index.ts';
export { addModel, listModels, listReferences } from '../doodles/index.ts';
export { deliverFilm, exportSheet, exportTimeline } from '../exchange/index.ts';
export {
  conformFilm,
  indexOfShot,
  leaveOutShot,
  markSeen,
  moveShot,
  readCut,
  readSeen,
  resetFilm,
  trimShot,
  undoFilmChange,
} from '../film/index.ts';
export {
  exportPairs,
  preferenceReport,
  previewPairs,
  runCounterfactuals,
  saveCounterfactuals,
} from '../learn/index.ts';
export {
  acceptApprovals,
  acceptLedger,
  addTake,
  alignLot,
  changeItem,
  createLot,
  decideTake,
  lastSharing,
  openLot,
  readAlignment,
  readPeople,
  readSoundtrack,
  rejectSource,
  retimeTake,
  saveLabel,
  saveMatrix,
  timingForHolds,
  usualParent,
} from '../lots/index.ts';
export { marksInLot, marksOfRound, saveSketches } from '../marks/index.ts';
export { saveTests } from '../measure/index.ts';
export {
  binSoundtrack,
  emptyBin,
  listBin,
  openToRename,
  removeClassifier,
  removeFilmSound,
  removeLot,
  removeReferences,
  removeTake,
  renameLot,
  replaceParts,
  replaceReferences,
  replaceSoundtrack,
  restoreFromBin,
  setFilmSound,
} from '../mistakes/index.ts';
export { addNote, answerNotes, checklistOf, readNotes, tickChecklist } from '../notes/index.ts';
export { importVerdicts, returnedAt, writeSeatPacket } from '../packets/index.ts';
export { allRankingStatuses, latestRanking, rankingResults, rankingStatus } from '../rankings/index.ts';
export { saveCsv, saveReport } from '../report/index.ts';
export { gradeByHand, roundResults } from '../results/index.ts';
export { cancelRound, closeRound, compare, endRanking, openRanking, openRound } from '../review/index.ts';
export {
  allRoundStatuses,
  lastEndedRound,
  lastGradedRound,
  roundStatus,
  roundToEnd,
  roundToShow,
} from '../rounds/index.ts';
export {
  addressOf,
  cancelScreening,
  checkHandIn,
  checkRoster,
  closeScreening,
  importShots,
  inviteAudience,
  linksToOpenSeats,
  listScreenings,
  openScreening,
  readHandIn,
  readScreening,
  removeShots,
  saveLinkPage,
  saveShotTable,
  screenLots,
  viewScreening,
  writeFeedback,
  writePackets,
} from '../screening/index.ts';
export { inviteByLink, isFree, linkPath, revokeIn, viewInvitationsTo } from '../seats/index.ts';
export { fitVotesFile } from '../votes/index.ts';
