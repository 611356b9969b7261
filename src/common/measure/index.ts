export {
  categoryKey,
  doodleShape,
  PUBLIC_MODEL,
  parseCategory,
  QUICK_DRAW_CREDIT,
  quickDrawAddress,
} from './doodles.ts';
export {
  describeFinding,
  describeUncompared,
  findingsAmong,
  MOST_FINDINGS,
  uncheckedAmong,
} from './findings.ts';
export { describeMend, type Mend, mendIn } from './mend.ts';
export {
  type Hold,
  holdOnFrames,
  MAX_POINTS,
  type PlacedPoints,
  type Pose,
  pointsFault,
  pointsOnHolds,
  RIGS,
  type Rig,
  ROUNDING,
  rigOf,
  type Segment,
  type TrackedPoints,
  UNMARKED,
} from './points.ts';
export {
  findTest,
  GUARDS,
  isGuard,
  parseStage,
  parseTests,
  QUEUED,
  STAGES,
  stageName,
  TEST_GROUPS,
  TESTS,
  type TestEntry,
  testName,
} from './registry.ts';
export {
  type Change,
  describeBar,
  describeValue,
  figure,
  isMeasured,
  RESULT_WORDS,
  type ShownResult,
  type TakeTests,
  type TestRow,
} from './tests.ts';
