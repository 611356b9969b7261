// The part of a policy that "improve" writes, with its names checked and spelled one way.
import type { Policy } from '../../common/formats/policy.ts';
import { FINDINGS, REPORTED, STEPS } from '../../common/learn/lessons.ts';
import { findTest } from '../../common/measure/registry.ts';
import { Refusal } from '../../common/refusal.ts';

export type Lessons = Required<Pick<Policy, 'gates' | 'required_steps' | 'advice'>>;

export function lessonsOf(policy: Policy | null, path: string): Lessons {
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
