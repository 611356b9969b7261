// The stages that a shot passes through, and the tests that belong to them.
import registry from '../../schemas/registry.json' with { type: 'json' };

export const STAGES: readonly string[] = registry.stages;
export const QUEUED = -1;

export function stageName(stage: number): string {
  return STAGES[stage] ?? 'Queued';
}

/** Tests in a ledger have free names, which stand as they are. */
export function testName(id: string): string {
  return registry.tests.find((test) => test.id === id)?.name ?? id;
}
