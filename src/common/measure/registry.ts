// The stages that a shot passes through, and the tests that belong to them.
import registry from '../../../schemas/registry.json' with { type: 'json' };
import type { Bar } from '../formats/measurements.ts';
import { squashed } from '../names.ts';
import { Refusal } from '../refusal.ts';
import { inNaturalOrder } from '../words.ts';

type TestGroup = keyof typeof registry.groups;

export interface TestEntry {
  id: string;
  name: string;
  about: string;
  /** What a failure is, in an animator's words. Without it, the result's own sentence says so. */
  fault?: string;
  stage: number;
  group: TestGroup;
  /** The parts of a specimen that it is given. Where several are lacking, the first is reported. */
  uses: string[];
  /** Its figure depends on which frames are keys. */
  over_keys?: boolean;
  /** It judges the pen's strokes, so it does not apply to a painted take. */
  line_art?: boolean;
  unit: string;
  /** Empty where the test finds its own. */
  bar: Bar;
}

export const STAGES: readonly string[] = registry.stages;
export const QUEUED = -1;
export const TEST_GROUPS: Record<TestGroup, string> = registry.groups;
/** In the order in which they are shown. */
export const TESTS = registry.tests as readonly TestEntry[];
/** The tests against cheating, which are hard constraints unless a studio turns them off. */
export const GUARDS: readonly TestEntry[] = TESTS.filter(({ group }) => group === 'guards');

export function stageName(stage: number): string {
  return STAGES[stage] ?? 'Queued';
}

/** By its name, as people type it. Null for "none". */
export function parseStage(text: string): number | null {
  if (squashed(text) === 'none') return null;
  const stage = [QUEUED, ...STAGES.keys()].find((each) => squashed(stageName(each)) === squashed(text));
  if (stage !== undefined) return stage;
  throw new Refusal(`"${text}" is not a stage. Give one of Queued, ${STAGES.join(', ')}, or "none".`);
}

/** By its id, as people type it. */
export function findTest(id: string): TestEntry | undefined {
  return TESTS.find((test) => test.id.toLowerCase() === id.trim().toLowerCase());
}

export function isGuard(id: string): boolean {
  return GUARDS.some((guard) => guard.id === id);
}

/** "M3,m10". */
export function parseTests(text: string): TestEntry[] {
  const ids = text.split(/[\s,;]+/).filter((id) => id !== '');
  const unknown = ids.length === 0 ? text : ids.find((id) => !findTest(id));
  if (unknown === undefined) return TESTS.filter((test) => ids.some((id) => findTest(id) === test));
  throw new Refusal(
    `"${unknown}" is not a test. The tests are ${TESTS.map(({ id }) => id)
      .toSorted(inNaturalOrder)
      .join(', ')}.`,
  );
}

/** Tests in a ledger have free names, which stand as they are. */
export function testName(id: string): string {
  return TESTS.find((test) => test.id === id)?.name ?? id;
}
