// A studio's rules, in the sweatbox.json beside its lots.

import { dirname, join } from 'node:path';
import policySchema from '../../../schemas/policy.schema.json' with { type: 'json' };
import type { Policy } from '../../common/formats/policy.ts';
import { FINDINGS, REPORTED, STEPS } from '../../common/learn/index.ts';
import { findTest, GUARDS } from '../../common/measure/index.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  forgivingChecker,
  formatJson,
  oneAtATime,
  parseJson,
  readSmallFile,
  replaceFile,
  unlessMissing,
} from '../system/index.ts';
import { readOnce } from './files.ts';
import type { Lot } from './lot.ts';

export const POLICY_FILE = 'sweatbox.json';

const checkPolicy = forgivingChecker<Policy>(policySchema);

type Lessons = Required<Pick<Policy, 'gates' | 'required_steps' | 'advice'>>;

export function policyPath(lot: Lot): string {
  return join(dirname(lot.path), POLICY_FILE);
}

/** The rules in the sweatbox.json beside a lot, with their defaults. */
export function readPolicy(lot: Lot): Promise<Required<Policy>> {
  const path = policyPath(lot);
  lot.consulted?.add(path);
  return readOnce(lot, path, async () => parsePolicy(await unlessMissing(readSmallFile(path)), path));
}

/** A folder's rules as its file states them, with no defaults. */
export async function readStatedPolicy(folder: string): Promise<Policy> {
  const path = join(folder, POLICY_FILE);
  const bytes = await unlessMissing(readSmallFile(path));
  parsePolicy(bytes, path);
  return bytes ? parseJson(bytes, path, checkPolicy) : { format_version: 1 };
}

/** Its other rules stay, and it is written only if the whole is sound. */
export function changePolicy(folder: string, change: Policy): Promise<void> {
  const path = join(folder, POLICY_FILE);
  return oneAtATime(path, async () => {
    const text = formatJson({ ...(await readStatedPolicy(folder)), ...change });
    parsePolicy(Buffer.from(text), path);
    await replaceFile(path, text);
  });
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

/** The part of a policy that "improve" writes, with its names checked and spelled one way. */
function lessonsOf(policy: Policy | null, path: string): Lessons {
  const spelled = (given: string, field: keyof Lessons, others: string[] = []): string => {
    const name = given.trim().toLowerCase();
    const test = findTest(name);
    if (test && test.group !== 'critics') return test.id;
    if (others.includes(name) || (name.startsWith(REPORTED) && name !== REPORTED)) return name;
    const choices = [
      'a measured test such as "M4"',
      ...[...others, `${REPORTED}NAME`].map((each) => `"${each}"`),
    ];
    throw new Refusal(`${path}: "${given}" cannot be in ${field}. Give one of: ${choices.join(', ')}.`);
  };
  const { gates = [], required_steps = [], advice = [] } = policy ?? {};
  return {
    gates: [...new Set(gates.map((name) => spelled(name, 'gates')))],
    required_steps: [
      ...new Set(required_steps.map((name) => spelled(name, 'required_steps', Object.keys(STEPS)))),
    ],
    advice: advice.map((each) => ({ ...each, fault: spelled(each.fault, 'advice', Object.keys(FINDINGS)) })),
  };
}
