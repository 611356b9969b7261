// A ledger input as it might have been, for a replay alone. Pure.
import type { StoredInput } from '../../../common/decision.ts';
import { isRoundStep, type STEPS } from '../../../common/learn/lessons.ts';
import { type MeasuredTest, nameOf } from '../../review/outcome/faults.ts';

/** Each step at its most favourable. */
const SUPPLIED: Record<keyof typeof STEPS, (input: StoredInput) => Partial<StoredInput>> = {
  independent_critic: ({ critic }) => ({ critic: { ...critic, independent: true } }),
  compared_playback: ({ critic }) => ({
    critic: {
      ...critic,
      scope: [...critic.scope, 'playback'],
      compared_playback: { before_ref: 'before', after_ref: 'after', source_ref: 'source' },
    },
  }),
  source_event: () => ({ source_event_preserved: true }),
  drawing_identity: () => ({ drawing_identity_preserved: true }),
};

export function withConstraint(input: StoredInput, test: string): StoredInput {
  return changingTest(input, test, { constraint: true });
}

export function withStepTaken(input: StoredInput, step: string): StoredInput {
  return {
    ...changingTest(input, step, { status: 'pass' }),
    ...(isRoundStep(step) && SUPPLIED[step](input)),
  };
}

function changingTest(input: StoredInput, name: string, change: Partial<MeasuredTest>): StoredInput {
  const measured_tests = input.measured_tests.map((test) =>
    nameOf(test) === name ? { ...test, ...change } : test,
  );
  return { ...input, measured_tests };
}
