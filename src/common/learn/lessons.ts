// The names that a studio's policy has for faults and steps, and their words.
import type { Advice, Example } from '../formats/policy.ts';
import { findTest } from '../measure/index.ts';

/** Marks a test that another tool reports in the ledger, and that Sweatbox cannot run. */
export const REPORTED = 'reported:';

/** Starts the refusal to close a round, by which the studio knows to offer a waiver. */
export const STEPS_LACKING = 'The round lacks what this studio requires before closing.';

/** What critics can find wrong. Any other fault is a test's. */
export const FINDINGS = {
  not_ready: 'critics find the take not ready',
  event_lost: 'the take does not show what happens in the source',
  identity_lost: 'it is no longer the same character',
};

/** What can be required of a round. Any other step is a test's result. */
export const STEPS = {
  independent_critic: 'a verdict from an independent critic',
  compared_playback: 'playback of both takes beside the source',
  source_event: 'an answer on whether the take shows what happens in the source',
  drawing_identity: 'an answer on whether it is still the same character',
};

export function isFinding(name: string): name is keyof typeof FINDINGS {
  return Object.hasOwn(FINDINGS, name);
}

export function isRoundStep(name: string): name is keyof typeof STEPS {
  return Object.hasOwn(STEPS, name);
}

/** "M4 (Feet do not slide)". */
export function describeTest(name: string): string {
  const test = findTest(name);
  return test ? `${test.id} (${test.name})` : `"${name.slice(REPORTED.length)}"`;
}

export function describeFailing(name: string): string {
  return isFinding(name) ? FINDINGS[name] : `${describeTest(name)} fails`;
}

export function describeStep(name: string): string {
  return isRoundStep(name) ? STEPS[name] : `a result for ${describeTest(name)}`;
}

export function describeExample({ lot, from, to, note }: Example): string {
  return `${lot}, from "${from}" to "${to}"${note ? `: ${note}` : '.'}`;
}

export function describeAdvice({ text, examples = [] }: Advice): string[] {
  return [`Advice: ${text}`, ...examples.map((example) => `  ${describeExample(example)}`)];
}
