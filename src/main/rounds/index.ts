export { AlteredEvidence, readBallot, readBallots, type SoundBallot } from './ballots.ts';
export { catchResults, catchTermsFor, ownCatchTrial } from './catch-trials.ts';
export { keepLateVerdict, readLateVerdicts } from './late.ts';
export { countAnswers, questionsFor, repliesOf } from './questions.ts';
export {
  checkRound,
  checkVerdict,
  commitmentOf,
  drawSeats,
  REVIEWS,
  ROUND_ID,
  ROUNDS,
  readReceipt,
  readReveal,
  readRound,
  readRounds,
  readVerdict,
  receiptFile,
  revealFile,
  roundFile,
  roundIds,
  type Terms,
  testsFile,
  verdictFile,
} from './records.ts';
export {
  allRoundStatuses,
  lastEndedRound,
  lastGradedRound,
  roundStatus,
  roundToEnd,
  roundToShow,
} from './status.ts';
export {
  blindRequests,
  blindStrips,
  makeCheat,
  type Pinned,
  readPictures,
  readSubjects,
  type Subjects,
} from './subjects.ts';
export { type Ballot, type Jury, juryOf, type Tally, tally, unblind } from './tally.ts';
export {
  type FilledSeat,
  firstShowing,
  forgetHanded,
  noteFirstShowing,
  noteHanded,
  noteOnScreen,
  readIntakes,
  readRoster,
  readSeal,
  type SeatAddress,
  sawTheStudio,
  vaultPath,
  verdictOf,
  wasOnScreen,
  writeIntake,
  writeRoster,
  writeSeal,
} from './vault.ts';
