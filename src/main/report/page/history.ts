// The ledger's decisions, oldest first.
import type { EntrySummary } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/registry.ts';
import { listed } from '../../../common/words.ts';
import type { Exhibit } from '../exhibit.ts';
import { bullets, facts, html, type Markup, type Setting, statusMark, words } from './markup.ts';
import { takeLink } from './takes.ts';

export function history(exhibit: Exhibit, setting: Setting): Markup {
  const { ledger } = exhibit.view;
  if (ledger.length === 0) return html`<p class="quiet">There is no decision to show.</p>`;
  const revisions = new Map(ledger.map(({ id, revision }) => [id, revision]));
  const items = ledger.map((entry) => item(entry, revisions.get(entry.parent ?? ''), exhibit, setting));
  return html`<p class="quiet">Oldest first. Each entry's hash covers all before it, and was checked as this page was written.</p>
<ol class="history">${items}</ol>`;
}

function item(entry: EntrySummary, parent: string | undefined, exhibit: Exhibit, setting: Setting): Markup {
  const { id, sequence, revision, take, round, status, reasons, gap, failed_tests, is_from_batch } = entry;
  const results = exhibit.results.get(round ?? '');
  const told = results?.reasons ?? reasons;
  return html`<li value="${sequence}">
<div class="heading"><h3>${words(revision)}</h3> ${statusMark(status)} ${is_from_batch && html`<span class="tag">In its batch's ledger</span>`}</div>
${bullets(told.map(({ text }) => words(text)))}
${facts([
  ['Judged', listed(results?.entry?.input.claims.map((claim) => `the ${claim}`) ?? [])],
  ['The gap', words(gap)],
  ['Failed tests', words(listed(failed_tests.map(testName)))],
  ['Take', take !== null && takeLink(exhibit.view, take, setting)],
  ['Follows', words(parent)],
  ['Round', round && html`<a href="#${setting.id(round)}">${round}</a>`],
  ['Hash', html`<code class="quiet">${id}</code>`],
])}
</li>\n`;
}
