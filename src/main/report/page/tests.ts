import type { TestStatus } from '../../../common/formats/measurements.ts';
import type { ReportedTest } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/registry.ts';
import { describeBar, describeValue, isMeasured, OUTCOME_WORDS } from '../../../common/measure/tests.ts';
import { counted } from '../../../common/words.ts';
import type { DatedResult } from '../../measure/standing.ts';
import { type Content, html, type Markup, mark, type Tone, words } from './markup.ts';

/** In the order in which they are listed. */
const TONES: Record<TestStatus, Tone> = {
  fail: 'bad',
  pass: 'good',
  not_run: 'quiet',
  not_applicable: 'quiet',
};

export function takeTests(results: DatedResult[], firstNumber: number): Markup {
  const rows = (some: DatedResult[]): Content => testList(some, (result) => finding(result, firstNumber));
  const others = results.filter((result) => !isMeasured(result));
  return html`<h4>Tests</h4>
${results.length === 0 && html`<p class="quiet">Not run: this take had not been measured.</p>`}
${rows(results.filter(isMeasured))}
${others.length > 0 && html`<details><summary>${counted(others.length, 'test')} not run, or not applying</summary>${rows(others)}</details>`}`;
}

export function reportedTests(tests: ReportedTest[]): Content {
  if (tests.length === 0) return null;
  const describe = ({ value, unit, method }: ReportedTest): Markup =>
    html`${value !== 'not run' && words(value)} ${unit && html`<span class="quiet">(${unit})</span>`}
${method && html`<p class="quiet">${words(method)}</p>`}`;
  return html`<p class="quiet">The lot's own scripts recorded these. Sweatbox did not measure them.</p>${testList(tests, describe)}`;
}

function testList<Test extends { id: string; status: TestStatus }>(
  tests: Test[],
  describe: (test: Test) => Markup,
): Content {
  const row = (test: Test): Markup => {
    const { id, status } = test;
    return html`<li>${mark(TONES[status], OUTCOME_WORDS[status])}
<span>${words(testName(id))} ${testName(id) !== id && html`<span class="quiet">${id}</span>`}</span>
<div>${describe(test)}</div></li>\n`;
  };
  const inOrder = Object.keys(TONES).flatMap((status) => tests.filter((test) => test.status === status));
  return tests.length > 0 && html`<ul class="tests">${inOrder.map(row)}</ul>`;
}

function finding(result: DatedResult, firstNumber: number): Markup {
  const { summary, warnings = [], is_stale, unit, worst_frame } = result;
  const figures = [
    unit !== 'faults' && describeValue(result),
    unit !== 'faults' && isMeasured(result) && describeBar(result) && `to pass: ${describeBar(result)}`,
    worst_frame !== null && `worst on frame ${worst_frame + firstNumber}`,
  ].filter(Boolean);
  return html`${words([summary, ...warnings].join(' '))}
${figures.length > 0 && html`<p class="quiet">${figures.join(' · ')}</p>`}
${is_stale && html`<p>${mark('caution', 'Stale:')} something that it was measured from has changed since.</p>`}`;
}
