// What a take's tests come to, in an animator's words: the few things to fix first, and what was not looked at.
import type { Result } from '../formats/measurements.ts';
import { counted, listed } from '../words.ts';
import { mendIn } from './mend.ts';
import { findTest } from './registry.ts';
import { isMeasured, type ShownResult } from './tests.ts';

/** The tests without which nothing can be said of a take's motion, and what each looks at. */
const ESSENTIAL = { L1: 'timing', M3: 'pose', M4: 'foot slide' };

export const MOST_FINDINGS = 3;
/** With more stretches at fault than this, a finding names only the worst. */
const MOST_RUNS = 3;
/** Sliding a take leaves up to this share of frames past an end of the footage, which is no news. */
const FEW_SKIPPED = 0.25;

type Run = [first: number, last: number];

/** The failures, and any advice, with the most pressing first. */
export function findingsAmong<Row extends ShownResult>(results: Row[]): Row[] {
  const isOutOfStep = results.some((result) => mendIn(result));
  const rank = ({ id, status, is_constraint }: Row): number => {
    // What is only to be checked by eye must not crowd out a fault.
    if (status === 'not_run') return 8;
    const group = findTest(id)?.group;
    if (group === 'guards') return 0;
    if (id === 'L1') return 1;
    if (is_constraint) return 2;
    // A take that is only out of step is off its pose and its path for that reason.
    if (group === 'footage') return isOutOfStep ? 5 : 3;
    return group === 'motion' ? 4 : group === 'records' ? 7 : 6;
  };
  return results
    .filter(({ status, details }) => status === 'fail' || details.headline)
    .sort((a, b) => rank(a) - rank(b));
}

/** "The head jumps off its arc on frames 6 to 9." `firstNumber` is the number of the take's first frame. */
export function describeFinding(result: Result, firstNumber: number): string {
  if (typeof result.details.headline === 'string') return result.details.headline;
  const fault = findTest(result.id)?.fault;
  if (!fault) return result.summary;
  const worst = result.worst_frame;
  if (worst === null) return `${fault}.`;
  const runs = faultyRuns(result.plot);
  const own = runs.find(([first, last]) => first <= worst && worst <= last);
  const named: Run[] = own && runs.length <= MOST_RUNS ? runs : [own ?? [worst, worst]];
  const spans = named.map((run) => [...new Set(run)].map((frame) => firstNumber + frame).join(' to '));
  const noun = new Set(named.flat()).size === 1 ? 'frame' : 'frames';
  const rest = own && runs.length > MOST_RUNS ? `, and in ${runs.length - 1} other places` : '';
  return `${fault} on ${noun} ${listed(spans)}${rest}.`;
}

/** The stretches in which the plot is outside its bar. */
function faultyRuns(plot: Result['plot']): Run[] {
  const { points = [], bar: { min = -Infinity, max = Infinity } = {} } = plot ?? {};
  const runs: Run[] = [];
  let open: Run | null = null;
  for (const [frame, figure] of points) {
    if (figure >= min && figure <= max) open = null;
    else if (open) open[1] = frame;
    else {
      open = [frame, frame];
      runs.push(open);
    }
  }
  return runs;
}

/** What the essential tests did not look at, each with its result if it has one. */
export function uncheckedAmong<Row extends Pick<Result, 'id' | 'status' | 'plot'>>(
  results: Row[],
): { what: string; result: Row | undefined }[] {
  return Object.entries(ESSENTIAL).flatMap(([id, what]) => {
    const result = results.find((each) => each.id === id);
    return result && (isMeasured(result) || result.plot) ? [] : { what, result };
  });
}

/** How much of the take a verdict on its pose leaves out. Null where it covers every frame. */
export function describeUncompared(results: Result[]): string | null {
  const details = results.find(({ id }) => id === 'M3')?.details ?? {};
  const [compared = 0, unmasked = 0, outside = 0] = ['compared', 'no_mask', 'outside_footage'].map((name) =>
    Number(details[name] ?? 0),
  );
  if (unmasked + outside <= FEW_SKIPPED * compared) return null;
  const reasons = [unmasked > 0 && 'the subject has no outline', outside > 0 && 'there is no footage'];
  return (
    `Only ${counted(compared, 'frame was', 'frames were')} compared with the footage. ` +
    `On ${unmasked + outside} more, ${reasons.filter(Boolean).join(' or ')}.`
  );
}
