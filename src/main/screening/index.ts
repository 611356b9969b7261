export { cancelScreening, closeScreening, removeShots } from './end.ts';
export { writeFeedback } from './feedback/write.ts';
export { checkHandIn } from './hand-in/check.ts';
export { readHandIn } from './hand-in/read.ts';
export { saveShotTable } from './hand-in/table.ts';
export { linksToOpenSeats, saveLinkPage, writePackets } from './hand-out.ts';
export { importShots, screenLots } from './import.ts';
export { openScreening } from './open.ts';
export {
  addressOf,
  readScreening,
  renameScreenedLot,
  type ScreeningAddress,
  screenedShotsOf,
} from './record.ts';
export { checkRoster, type Roster } from './roster.ts';
export { inviteAudience } from './seating.ts';
export { listScreenings, viewScreening } from './view.ts';
