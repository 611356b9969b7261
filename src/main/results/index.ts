export {
  absencesOf,
  clearsAbsence,
  clearsFailure,
  failuresOf,
  faultName,
  isTurnedDown,
  lacks,
  type MeasuredTest,
  reportedPasses,
  resultsOf,
} from './faults.ts';
export { gradeByHand, type HandGrades } from './grade-by-hand.ts';
export { criticsRemarks, type Remark, readTicks, ticksFile } from './remarks.ts';
export { isVoteOnly, lackedFootage, revealedVerdicts, roundResults } from './results.ts';
