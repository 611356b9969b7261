// The stages that a shot passes through, and the tests that belong to them.
import registry from '../../schemas/registry.json' with { type: 'json' };
import type { Bar } from './formats/measurements.ts';

export type TestGroup = keyof typeof registry.groups;

export interface TestEntry {
  id: string;
  name: string;
  about: string;
  stage: number;
  group: TestGroup;
  /** The name of its file in measure/tests. */
  method: string;
  /** The parts of a specimen that it is given. Where several are lacking, the first is reported. */
  uses: string[];
  unit: string;
  /** Empty where the test finds its own. */
  bar: Bar;
}

export const STAGES: readonly string[] = registry.stages;
export const QUEUED = -1;
export const TEST_GROUPS: Record<TestGroup, string> = registry.groups;
/** In the order in which they are shown. */
export const TESTS = registry.tests as readonly TestEntry[];

export function stageName(stage: number): string {
  return STAGES[stage] ?? 'Queued';
}

/** Tests in a ledger have free names, which stand as they are. */
export function testName(id: string): string {
  return TESTS.find((test) => test.id === id)?.name ?? id;
}
