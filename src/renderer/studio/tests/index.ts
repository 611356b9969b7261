export { OUTCOMES, Outcome, TestCount, testLink } from './Outcome.tsx';
export { Tests } from './Tests.tsx';
