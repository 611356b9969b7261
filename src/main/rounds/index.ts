export { catchResults, catchTermsFor, ownCatchTrial } from './catch-trials.ts';
export { makeCheat } from './cheats.ts';
export { keepLateVerdict, readLateVerdicts } from './late.ts';
export {
  describeCopy,
  hasEndedAt,
  lockRound,
  readReveal,
  refuseSealed,
  revealOnce,
  roundAllows,
  roundOutcome,
  roundState,
  takesAnswers,
} from './life.ts';
export {
  blindRequests,
  blindStrips,
  type Lineup,
  type LineupRecords,
  readLineup,
  readPictures,
  stripTerms,
} from './lineup.ts';
export {
  type FilledSeat,
  firstShownAt,
  forgetHanded,
  holderOf,
  noteFirstShown,
  noteHanded,
  noteOnScreen,
  pairsOfSeat,
  privatePath,
  readReceived,
  readRoster,
  readSeal,
  type SeatAddress,
  sawTheStudio,
  seatLink,
  seatsHeldBy,
  verdictOf,
  wasOnScreen,
  writeReceived,
  writeRoster,
} from './private.ts';
export { countAnswers, questionsFor, repliesOf } from './questions.ts';
export {
  checkVerdict,
  drawSeats,
  RANKING_ID,
  RANKINGS,
  REVIEWS,
  ROUND_ID,
  ROUNDS,
  readReceipt,
  readRound,
  readRounds,
  readVerdict,
  receiptFile,
  revealFile,
  roundFile,
  roundIds,
  type Terms,
  takeCitation,
  testsFile,
  verdictFile,
} from './records.ts';
export { newId, sealRound, writeSealed } from './sealing.ts';
export {
  AlteredEvidence,
  type CheckedVerdict,
  type EndedRound,
  readEndedRound,
  readSignedVerdict,
  requireAsCited,
} from './signed.ts';
export {
  allRoundStatuses,
  lastEndedRound,
  lastGradedRound,
  roundStatus,
  roundToEnd,
  roundToShow,
} from './status.ts';
export { type Jury, juryOf, type Sided, type SignedVerdict, type Tally, tally, unblind } from './tally.ts';
