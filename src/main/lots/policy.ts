import { dirname, join } from 'node:path';
import policySchema from '../../../schemas/policy.schema.json' with { type: 'json' };
import type { Policy } from '../../common/formats/policy.ts';
import { findTest, GUARDS } from '../../common/measure/registry.ts';
import { Refusal } from '../../common/refusal.ts';
import { unlessMissing } from '../system/errors.ts';
import { parseJson, readSmallFile } from '../system/json.ts';
import { forgivingChecker } from '../system/schema.ts';
import type { Lot } from './lot.ts';
import { lessonsOf } from './policy-lessons.ts';

export const POLICY_FILE = 'sweatbox.json';

const checkPolicy = forgivingChecker<Policy>(policySchema);

export function policyPath(lot: Lot): string {
  return join(dirname(lot.path), POLICY_FILE);
}

/** The rules in the sweatbox.json beside a lot, with their defaults. */
export async function readPolicy(lot: Lot): Promise<Required<Policy>> {
  const path = policyPath(lot);
  lot.consulted?.add(path);
  return parsePolicy(await unlessMissing(readSmallFile(path)), path);
}

export function parsePolicy(bytes: Uint8Array | null, path: string): Required<Policy> {
  const policy = bytes && parseJson(bytes, path, checkPolicy);
  const lessons = lessonsOf(policy, path);
  const named = (policy?.constraints ?? []).map((name) => constraintId(name, path));
  const guards_off = (policy?.guards_off ?? []).map((name) => guardToTurnOff(name, named, path));
  const guards = GUARDS.map(({ id }) => id).filter((id) => !guards_off.includes(id));
  const constraints = [...new Set([...named, ...guards, ...lessons.gates])];
  return {
    format_version: 1,
    panel_size: 1,
    trusted_keys: [],
    ...policy,
    ...lessons,
    constraints,
    guards_off,
  };
}

function guardToTurnOff(name: string, constraints: string[], path: string): string {
  const test = findTest(name);
  if (test?.group !== 'guards') {
    const ids = GUARDS.map(({ id }) => `"${id}"`).join(', ');
    throw new Refusal(`${path}: "${name}" in guards_off is not a guard. The guards are ${ids}.`);
  }
  if (!constraints.includes(test.id)) return test.id;
  throw new Refusal(`${path}: "${name}" is in both constraints and guards_off. Take it out of one.`);
}

/** Critics decide through the ledger's own rules, so a judged test cannot be a constraint as well. */
function constraintId(name: string, path: string): string {
  const test = findTest(name);
  if (test && test.group !== 'critics') return test.id;
  const why = test ? 'is judged by critics' : 'is not the id of a test';
  throw new Refusal(`${path}: the constraint "${name}" ${why}. Name measured tests, such as "M4".`);
}
