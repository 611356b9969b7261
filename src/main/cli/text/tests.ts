// A take's results, for a person at a terminal.
import { basename } from 'node:path';
import type { Need } from '../../../common/formats/measurements.ts';
import { describeAdvice } from '../../../common/learn/lessons.ts';
import { testName } from '../../../common/measure/registry.ts';
import {
  type Change,
  describeBar,
  describeValue,
  isMeasured,
  type ShownResult,
  type TakeTests,
} from '../../../common/measure/tests.ts';
import { listed } from '../../../common/words.ts';

const INDENT = ' '.repeat(11);

const HOW_TO_SUPPLY: Partial<Record<Need, string>> = {
  footage: 'sweatbox lot new LOT --source MEDIA --masks MEDIA',
  masks: 'sweatbox lot new LOT --masks MEDIA',
  category: 'sweatbox lot new LOT --category WORD',
  doodle: 'sweatbox lot new LOT --design FILE',
  references: 'sweatbox reference add CATEGORY',
  model: 'sweatbox model add',
};

export function describeTests(
  { path, take, parent, results }: TakeTests & { path: string },
  showsAll: boolean,
): string[] {
  const having = (status: ShownResult['status']): ShownResult[] =>
    results.filter((result) => result.status === status);
  const unknown = having('not_run').flatMap(({ id, is_constraint }) => (is_constraint ? id : []));
  const folded = having('not_applicable').map(({ id }) => id);
  return [
    `${basename(path)}, take "${take}"`,
    ...[...having('fail'), ...having('pass')].flatMap(describeResult),
    ...describeChanges(results, 'better', `Better than "${parent}"`),
    ...describeChanges(results, 'worse', `Worse than "${parent}"`),
    ...describeLacks(having('not_run'), 'Not run'),
    ...(unknown.length > 0
      ? [`The take cannot be accepted until its hard constraints have run: ${unknown.join(', ')}.`]
      : []),
    ...(showsAll
      ? describeLacks(having('not_applicable'), 'Not applicable')
      : folded.length > 0
        ? [`Not applicable: ${folded.join(', ')}. --all says why.`]
        : []),
  ];
}

function describeResult(result: ShownResult): string[] {
  const { id, status, summary, warnings = [], advice = [], is_constraint } = result;
  const notes = [
    result.unit !== 'faults' && describeBar(result),
    is_constraint && 'a hard constraint',
  ].filter(Boolean);
  const value = result.unit === 'faults' ? '' : `: ${describeValue(result)}`;
  return [
    `${status === 'fail' ? 'FAIL' : 'pass'}  ${id.padEnd(4)} ${testName(id)}${value}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`,
    ...(status === 'fail' ? [INDENT + summary] : []),
    ...warnings.map((warning) => `${INDENT}Note: ${warning}`),
    ...advice.flatMap(describeAdvice).map((line) => INDENT + line),
  ];
}

function describeChanges(results: ShownResult[], change: Change, heading: string): string[] {
  const changed = results.flatMap(({ id, value, unit, parent }) =>
    parent?.change === change && isMeasured(parent)
      ? `${id} (${describeValue({ value: parent.value, unit })} to ${describeValue({ value, unit })})`
      : [],
  );
  return changed.length > 0 ? [`${heading}: ${listed(changed)}.`] : [];
}

/** Tests that lack the same thing share a line. */
function describeLacks(results: ShownResult[], heading: string): string[] {
  return [...Map.groupBy(results, ({ summary }) => summary)].map(([summary, alike]) => {
    const needs = alike[0]?.needs;
    const command = needs && HOW_TO_SUPPLY[needs];
    return `${heading}: ${alike.map(({ id }) => id).join(', ')}. ${summary}${command ? ` (${command})` : ''}`;
  });
}
