// A lot's takes, each with its tests.

import { html } from 'hono/html';
import { type ApprovalView, DECISION_WORDS } from '../../../common/cut.ts';
import type { TestStatus } from '../../../common/formats/measurements.ts';
import type { LotView, ReportedTest, TakeView } from '../../../common/lot.ts';
import {
  describeBar,
  describeValue,
  isMeasured,
  RESULT_WORDS,
  testName,
} from '../../../common/measure/index.ts';
import { formatRate } from '../../../common/rate.ts';
import { counted } from '../../../common/words.ts';
import type { DatedResult } from '../../measure/index.ts';
import type { IllustratedReport } from '../illustrate.ts';
import {
  badge,
  bullets,
  facts,
  type Markable,
  type Markup,
  moment,
  type PageContext,
  standingBadge,
  statusBadge,
  type Tone,
  words,
} from './markup.ts';
import { takeNotes } from './notes.ts';
import { keys, stripFigure } from './pictures.ts';

/** In the order in which they are listed. */
const TONES: Record<TestStatus, Tone> = {
  fail: 'bad',
  pass: 'good',
  not_run: 'quiet',
  not_applicable: 'quiet',
};

export function takes(exhibit: IllustratedReport, setting: PageContext): Markable {
  const { view, withheld } = exhibit;
  const hidden =
    withheld.size > 0 &&
    html`<p class="quiet">Critics are still judging ${counted(withheld.size, 'take')} blind, which this page leaves out.</p>`;
  if (view.takes.length > 0)
    return [hidden, view.takes.toReversed().map((take) => takeSection(take, exhibit, setting))];
  const footage = exhibit.strips.map((strip) => stripFigure(strip, setting));
  return [hidden || html`<p class="quiet">The lot holds no take that can be played.</p>`, footage];
}

/** Just the name, if the lot no longer has the take. */
export function takeLink(view: LotView, name: string, { id }: PageContext): Markable {
  const index = view.takes.findIndex((take) => take.name === name);
  return index < 0 ? words(name) : html`<a href="#${id(`take-${index + 1}`)}">${words(name)}</a>`;
}

function takeSection(take: TakeView, exhibit: IllustratedReport, setting: PageContext): Markup {
  const { name, label, parent, status, standing, stored } = take;
  const { view } = exhibit;
  const strips = exhibit.strips.filter((strip) => strip.take === name);
  const stills = exhibit.stills.get(name);
  const isVoteOnly = view.ledger.findLast((entry) => entry.take === name)?.is_vote_only;
  const isPanelWorthSaying = status && standing.state !== 'accepted' && !isVoteOnly;
  return html`<section class="take" id="${setting.id(`take-${view.takes.indexOf(take) + 1}`)}">
<div class="heading"><h3>${words(name)}</h3> ${words(label)} ${standingBadge(standing)} ${isPanelWorthSaying && statusBadge(status)} ${name === view.cut.take && html`<span class="tag">In the cut</span>`}</div>
${strips.map((strip) => stripFigure(strip, setting))}
${strips.length === 0 && html`<p>${badge('caution', 'It cannot be played.')} <a href="#${setting.id('missing')}">See what is missing</a>.</p>`}
${facts([
  ['By', words(stored?.author)],
  ['Revises', parent !== null && takeLink(view, parent, setting)],
  ['Note', words(stored?.note)],
  ['Approvals', bullets(view.approvals.filter((each) => each.take === name).map(approval))],
  [
    'Length',
    stored &&
      `${counted(stored.frames, 'frame')} at ${formatRate(stored.fps)} fps, ${stored.width}×${stored.height}${stored.cycle ? ', a cycle' : ''}`,
  ],
])}
${stills && keys(stills, setting)}
${takeNotes(name, exhibit, setting)}
${takeTestsSection(exhibit.tests.get(name) ?? [], stored?.first_number ?? 0)}
</section>\n`;
}

function approval({ decision, by, at, remark }: ApprovalView): Markup {
  return html`${DECISION_WORDS[decision]} by ${words(by)}, ${moment(at)}. ${words(remark)}`;
}

function takeTestsSection(results: DatedResult[], firstNumber: number): Markup {
  const rows = (some: DatedResult[]): Markable => testList(some, (result) => finding(result, firstNumber));
  const others = results.filter((result) => !isMeasured(result));
  return html`<h4>Tests</h4>
${results.length === 0 && html`<p class="quiet">Not run: this take had not been measured.</p>`}
${rows(results.filter(isMeasured))}
${others.length > 0 && html`<details><summary>${counted(others.length, 'test')} not run, or not applying</summary>${rows(others)}</details>`}`;
}

export function reportedTests(tests: ReportedTest[]): Markable {
  if (tests.length === 0) return null;
  const describe = ({ value, unit, method }: ReportedTest): Markup =>
    html`${value !== 'not run' && words(value)} ${unit && html`<span class="quiet">(${unit})</span>`}
${method && html`<p class="quiet">${words(method)}</p>`}`;
  return html`<p class="quiet">The lot's own scripts recorded these. Sweatbox did not measure them.</p>${testList(tests, describe)}`;
}

function testList<Test extends { id: string; status: TestStatus }>(
  tests: Test[],
  describe: (test: Test) => Markup,
): Markable {
  const row = (test: Test): Markup => {
    const { id, status } = test;
    return html`<li>${badge(TONES[status], RESULT_WORDS[status])}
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
${is_stale && html`<p>${badge('caution', 'Stale:')} something that it was measured from has changed since.</p>`}`;
}
