export { listCommitment, parseExpected, requireNoHint, sealList } from './expected.ts';
export { addGrades, gradeAtClosing, readGrading } from './grades.ts';
export { hasWord, wordsIn } from './rules.ts';
