// A lesson in words: what keeps happening, what would change, and what to be wary of. Pure.
import type { Candidate } from '../../../common/formats/candidate.ts';
import type { Advice } from '../../../common/formats/policy.ts';
import type { RepairAction } from '../../../common/formats/take.ts';
import { describeFailing, describeStep, describeTest, REPORTED } from '../../../common/learn/index.ts';
import { findTest } from '../../../common/measure/index.ts';
import { counted, listed } from '../../../common/words.ts';
import { isTurnedDown, resultsOf } from '../../results/index.ts';
import { type Case, countLots, lotsInTurn } from './cases.ts';
import type { Lesson, Skill } from './lessons.ts';

type Wording = Pick<Candidate, 'summary' | 'declaredOutcome' | 'measure'> & { title: string };

const EXAMPLES = 3;
const LONGEST_NOTE = 300;
const NAMES_SHOWN = 4;
/** The steps that count answers without reading them. */
const ANSWERS = ['source_event', 'drawing_identity'];

const REPAIRING: Record<RepairAction, string> = {
  redraw_key: 'redrawing a key',
  add_key: 'adding a key',
  retime: 'retiming',
  repair_tracking: 'repairing the tracking',
  change_layer: 'changing a layer',
  reject_source: 'other footage',
};

export function wordingOf(lesson: Lesson): Wording {
  const { fault, cases } = lesson;
  const spread = `${counted(cases.length, 'entry', 'entries')} in ${counted(countLots(cases), 'lot')}`;
  if (lesson.kind === 'skill') {
    return {
      title: `Suggest ${REPAIRING[lesson.repair]} when ${describeFailing(fault)}`,
      summary: `${adviceOf(lesson).text} The fault held back ${spread}.`,
      declaredOutcome:
        "This advice shows with its examples when the fault appears in a take's tests or a round's results.",
      measure: 'The share of next entries that clear the fault should rise.',
    };
  }
  if (lesson.kind === 'gate') {
    const turnedDown = cases.filter(({ input }) => isTurnedDown(input)).length;
    const rest = turnedDown < cases.length ? ', and the test rejected the rest whatever they said' : '';
    return {
      title: `Check ${describeTest(fault)} before a round opens`,
      summary: `${describeTest(fault)} failed in ${spread}. Critics turned down ${turnedDown || 'none'} of them${rest}.`,
      declaredOutcome: `No A/B or identity round opens on a take that fails the test${findTest(fault) ? ', and it is a hard constraint on the others' : ''}.`,
      measure:
        'No new round should end with this test failed, and critics should turn down a smaller share of takes.',
    };
  }
  return {
    title: `Require ${describeStep(fault)}`,
    summary: `${spread} lacked ${describeStep(fault)}, and none could be accepted without it.`,
    declaredOutcome:
      'A round says what it lacks and stays open until it has it, or someone records a reason to go without.',
    measure: 'Fewer new entries should lack it. Many waivers would mean that the step asks too much.',
  };
}

export function adviceOf({ fault, repair, attempts }: Skill): Advice {
  const cured = attempts.filter(({ isCleared }) => isCleared);
  const lots = counted(countLots(cured.map(({ to }) => to)), 'lot');
  const examples = lotsInTurn(cured)
    .slice(0, EXAMPLES)
    .map(({ lot, from, to: { input } }) => ({
      lot,
      from: from.input.revision,
      to: input.revision,
      ...(input.action.details?.trim() && { note: shortened(input.action.details) }),
    }));
  const text = `When ${describeFailing(fault)}, try ${REPAIRING[repair]}. That cleared it in ${cured.length} of ${counted(attempts.length, 'try', 'tries')}, in ${lots}.`;
  return { fault, repair, text, examples };
}

export function lessonCautions({ kind, fault, cases }: Lesson): string[] {
  if (fault.startsWith(REPORTED))
    return [
      'Sweatbox cannot run this test, so it goes by the last result that a ledger reports for the take.',
    ];
  const heard = cases.filter(({ input }) => input.critic.independent).length;
  if (ANSWERS.includes(fault) && heard > 0)
    return [
      `In ${heard} of these an independent critic took part, and the question stayed open. "Unsure" or a split vote meets this step, so it may not have helped there.`,
    ];
  const names = new Set(cases.flatMap(({ input }) => resultsOf(input, fault).map(({ name }) => name.trim())));
  const others = [...names].filter((name) => !findTest(name)).slice(0, NAMES_SHOWN);
  if (!findTest(fault) || others.length === 0) return [];
  const doubt = kind === 'workflow-step' ? '' : ', which may not fail the same takes';
  return [
    `These ledgers call it ${listed(others.map((name) => `"${name}"`))}. The policy would use Sweatbox's own ${fault}${doubt}.`,
  ];
}

/** What an entry has to say about the fault: the test's figure, or the critics' gap. */
export function noteOn({ input }: Case, { kind, fault }: Lesson): string {
  if (kind === 'workflow-step') return '';
  const failed = resultsOf(input, fault).find(({ status }) => status === 'fail');
  if (!failed) return shortened(input.critic.gap);
  return failed.value === undefined ? '' : shortened(`${Number(failed.value.toPrecision(3))} ${failed.unit}`);
}

function shortened(text: string): string {
  const letters = [...text.trim().replace(/\s+/g, ' ')];
  return letters.length > LONGEST_NOTE ? `${letters.slice(0, LONGEST_NOTE).join('')}…` : letters.join('');
}
