// History put through the ledger's rules again, as if a lesson had been policy. Pure.
import { decide, type StoredInput } from '../../../common/decision.ts';
import type { Replay, ReplayRow } from '../../../common/formats/improvement.ts';
import { isRoundStep, type STEPS } from '../../../common/learn/index.ts';
import { findTest } from '../../../common/measure/index.ts';
import { describeRepair, repairOf } from '../../../common/repairs.ts';
import { explainReasons } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import {
  failuresOf,
  faultName,
  isTurnedDown,
  lacks,
  type MeasuredTest,
  resultsOf,
} from '../../results/index.ts';
import { sha256 } from '../../system/index.ts';
import { type Case, witnessOf } from './cases.ts';
import { attemptsOn, type Lesson, type Skill } from './lessons.ts';

type Outcome = Pick<Replay, 'headline' | 'rows' | 'unknowns'>;

const ROWS_KEPT = 200;
const IN_SAMPLE =
  'These are the entries that suggested the change, so they flatter it. Only new rounds can confirm it.';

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

export function replay(lesson: Lesson, cases: Case[]): Replay {
  const { headline, rows, unknowns } =
    lesson.kind === 'skill'
      ? withAdvice(lesson)
      : (lesson.kind === 'gate' ? withGate : withStep)(lesson.fault, cases);
  const changedFirst = [...rows.filter(isChanged), ...rows.filter((each) => !isChanged(each))];
  return {
    headline,
    entries: cases.length,
    touched: rows.length,
    rows: changedFirst.slice(0, ROWS_KEPT),
    unknowns: [...unknowns, IN_SAMPLE],
    sha256: sha256(JSON.stringify(rows)),
  };
}

function withGate(test: string, cases: Case[]): Outcome {
  const isFailed = ({ input }: Case): boolean => failuresOf(input).includes(test);
  const rows = cases.flatMap((each) => {
    const input = withConstraint(each.input, test);
    if (isFailed(each)) return row(each, input, `No round would have opened. ${opinionOf(each)}`);
    const unrun = row(each, input, 'The test was not run, which a hard constraint does not allow.');
    return isChanged(unrun) ? unrun : [];
  });
  const lost = rows.filter(({ before }) => before === 'accepted').length;
  const isForeign =
    findTest(test) !== undefined &&
    cases.some(({ input }) => resultsOf(input, test).some(({ name }) => !findTest(name)));
  const silent = cases.filter(({ input }) =>
    resultsOf(input, test).every(({ status }) => status === 'unknown'),
  );
  return {
    headline: `${counted(cases.filter(isFailed).length, 'round')} would not have opened. ${lost === 0 ? 'No accepted take' : counted(lost, 'accepted take')} would have been lost.`,
    rows,
    unknowns: [
      isForeign && `Whether Sweatbox's own ${test} would have failed the takes that another tool's test did.`,
      silent.length > 0 &&
        `How the ${counted(silent.length, 'entry', 'entries')} with no result for this test would have fared. A take that it applies to but cannot be run on gets its round, and cannot be accepted.`,
      "What would have been drawn next, without the critics' notes from the rounds that were stopped.",
    ].filter((line) => line !== false),
  };
}

function withStep(step: string, cases: Case[]): Outcome {
  const rows = cases
    .filter(({ input }) => lacks(input, step))
    .map((each) => {
      const input = withStepTaken(each.input, step);
      const [obstacle] = explainReasons(decide(input));
      return row(each, input, obstacle ? `Not enough. ${obstacle.text}` : 'It lacked nothing else.');
    });
  const gained = rows.filter(isChanged).length;
  return {
    headline: `The step was lacking in ${counted(rows.length, 'entry', 'entries')}. ${gained === 0 ? 'Alone, it would have changed no decision.' : `At best, ${gained} of those entries would then have been accepted.`}`,
    rows,
    unknowns: [
      "What the missing evidence would have shown. The replay takes it to favour the take, and leaves the critics' other answers as they were.",
      'Whether it could have been had at all, or would have been waived.',
    ],
  };
}

function withAdvice({ fault, repair, cases }: Skill): Outcome {
  const tries = cases.map((each) => ({ each, attempt: attemptsOn(each, fault)[0] }));
  const rows = tries.map(({ each, attempt }) => {
    const next = attempt
      ? `Next: ${describeRepair(repairOf(attempt.to.input).type).toLowerCase()}, which ${attempt.isCleared ? 'cleared' : 'did not clear'} it.`
      : 'No repair followed.';
    return row(each, each.input, `The advice would have shown. ${next}`);
  });
  const astray = tries.filter(
    ({ attempt }) => attempt && !attempt.isCleared && repairOf(attempt.to.input).type !== repair,
  );
  return {
    headline: `The advice would have shown ${counted(rows.length, 'time')}, ${astray.length} of them before another repair that failed. Advice changes no decision.`,
    rows,
    unknowns: [
      'Whether the advice would have been taken, or would have worked where another repair was tried.',
    ],
  };
}

function row(each: Case, input: StoredInput, effect: string): ReplayRow {
  return { ...witnessOf(each), before: each.decision.status, after: decide(input).status, effect };
}

function isChanged({ before, after }: ReplayRow): boolean {
  return before !== after;
}

function opinionOf({ input }: Case): string {
  if (isTurnedDown(input)) return 'Critics turned it down.';
  return input.critic.verdict === 'bar_met' ? 'Critics found it ready.' : 'Critics were undecided.';
}

/** A ledger input as it might have been, for a replay alone. Pure. */
function withConstraint(input: StoredInput, test: string): StoredInput {
  return changingTest(input, test, { constraint: true });
}

function withStepTaken(input: StoredInput, step: string): StoredInput {
  return {
    ...changingTest(input, step, { status: 'pass' }),
    ...(isRoundStep(step) && SUPPLIED[step](input)),
  };
}

function changingTest(input: StoredInput, name: string, change: Partial<MeasuredTest>): StoredInput {
  const measured_tests = input.measured_tests.map((test) =>
    faultName(test) === name ? { ...test, ...change } : test,
  );
  return { ...input, measured_tests };
}
