export { checklistOf, tickChecklist } from './checklist.ts';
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
export { lackedFootage, revealedVerdicts, roundResults } from './results.ts';
