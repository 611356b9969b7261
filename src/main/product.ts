// The functions behind the lot and review commands, gathered so that one lazy import loads them.

export { listLots } from './catalog/catalog.ts';
export { checkLot } from './catalog/check-lot.ts';
export { lotOfRoundIn } from './catalog/lot-of-round.ts';
export { lotsAt } from './catalog/lots-at.ts';
export { requireNewestTake, testLots } from './catalog/test-lots.ts';
export { exportReel } from './exchange/otio/export-reel.ts';
export { exportSheet } from './exchange/xdts/export-sheet.ts';
export { runCounterfactuals } from './learn/counterfactuals/run.ts';
export { saveCounterfactuals } from './learn/counterfactuals/save.ts';
export { exportPairs, previewPairs } from './learn/pairs/index.ts';
export { createLot } from './lots/create-lot.ts';
export { acceptLedger } from './lots/history.ts';
export { openLot } from './lots/lot.ts';
export { lastSharing } from './lots/settings.ts';
export { alignLot, readAlignment } from './lots/source/alignment.ts';
export { rejectSource } from './lots/source/changes.ts';
export { addTake } from './lots/takes/add-take.ts';
export { retimeTake, timingForHolds } from './lots/takes/retime.ts';
export { addModel, listModels } from './measure/doodles/models.ts';
export { addReferences, listReferences } from './measure/doodles/references.ts';
export { saveTests } from './measure/export.ts';
export { saveCsv, saveReport } from './report/index.ts';
export { cancelRound, closeRound } from './review/closing/close.ts';
export { markByHand } from './review/marking/by-hand.ts';
export { marksInLot, marksOfRound, saveSketches } from './review/marks/index.ts';
export { compare } from './review/opening/compare.ts';
export { openRound } from './review/opening/open.ts';
export { checklistOf, tickChecklist } from './review/outcome/checklist.ts';
export { roundResults } from './review/outcome/results.ts';
export { importVerdicts } from './review/packets/import.ts';
export { returnedAt } from './review/packets/returned.ts';
export { writeSeatPacket } from './review/packets/seat-packet.ts';
export { viewInvitationsTo } from './review/seating/invitation-view.ts';
export { inviteByLink, revokeIn } from './review/seating/links.ts';
export {
  allRoundStatuses,
  lastEndedRound,
  lastMarkedRound,
  roundStatus,
  roundToEnd,
  roundToShow,
} from './review/status.ts';
export { linksToOpenSeats } from './screening/open-links.ts';
