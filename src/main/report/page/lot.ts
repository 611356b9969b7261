// One lot, from its title to its rights.

import { html } from 'hono/html';
import { type EntrySummary, lastDecision, type SourceFacts } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/index.ts';
import { counted, listed } from '../../../common/words.ts';
import type { IllustratedReport } from '../illustrate.ts';
import { problemsOf } from '../lot-report.ts';
import { bagSection } from './bag.ts';
import {
  badge,
  bullets,
  type Fact,
  facts,
  type Markable,
  type Markup,
  type PageContext,
  section,
  standingBadge,
  statusBadge,
  words,
} from './markup.ts';
import { doodle } from './pictures.ts';
import { rounds } from './rounds.ts';
import { reportedTests, takeLink, takes } from './takes.ts';

const HOW_TO_READ = `A lot is one animated shot, and a take is one version of it. A strip plays an old take, a new take and
the source footage side by side. In a round, critics judge without being told which take is new. Fixed rules then
decide, and a ledger keeps each decision. A test can block a take, but never accept it.`;

export function lotArticle(exhibit: IllustratedReport, setting: PageContext): Markup {
  const { id, index, bag } = setting;
  const parts = (
    [
      ['missing', 'What is missing or damaged', missing(exhibit)],
      ['takes', 'Takes', takes(exhibit, setting)],
      ['tests', 'Reported tests', reportedTests(exhibit.view.reported_tests)],
      ['verdicts', 'Verdicts', rounds(exhibit, setting)],
      ['history', 'History', history(exhibit, setting)],
      ['rights', 'Source and rights', rights(exhibit, setting)],
    ] satisfies [string, string, Markable][]
  ).filter(([, , content]) => content);
  const links = [
    index && html`<a href="${index}">All lots</a>`,
    parts.map(([part, heading]) => html`<a href="#${id(part)}">${heading}</a>`),
    bag && html`<a href="#${id('bag')}">Checking this archive</a>`,
  ];
  return html`<article id="${id('lot')}">
<header>
<h1>${words(exhibit.view.title)}</h1>
${overview(exhibit, setting)}
<nav aria-label="${exhibit.view.title}">${links}</nav>
</header>
${parts.map(([part, heading, content]) => section(id(part), heading, content))}
${bag && bagSection(bag, id('bag'))}
</article>\n`;
}

function overview(exhibit: IllustratedReport, setting: PageContext): Markup {
  const { view } = exhibit;
  const { synthetic, blurb, cut, ledger, verdicts } = view;
  const latest = lastDecision(view);
  const counts = [
    counted(view.takes.length + exhibit.withheld.size, 'take'),
    counted(verdicts.length, 'verdict'),
    counted(ledger.length, 'decision'),
  ];
  return html`
${synthetic && html`<p class="notice">${badge('caution', 'Synthetic.')} A program made this lot, for show or for tests. Nothing in it is evidence.</p>`}
${blurb && html`<p>${words(blurb)}</p>`}
${facts([
  ['In the cut', html`${cut.take !== null && takeLink(view, cut.take, setting)} ${standingBadge(cut)}`],
  [
    'Latest decision',
    latest && !latest.is_vote_only && html`${statusBadge(latest.status)} for ${words(latest.revision)}`,
  ],
  ['Holds', counts.join(', ')],
  ['Its files', setting.folderInBag && html`<code>${setting.folderInBag}</code> in this archive`],
])}
<p class="quiet">${HOW_TO_READ}</p>`;
}

function missing(exhibit: IllustratedReport): Markable {
  const problems = problemsOf(exhibit);
  const { stale_refs } = exhibit.view;
  if (problems.length + stale_refs.length === 0) return null;
  const files = stale_refs.map((ref) => html`<code>${ref}</code>`);
  return html`<div class="notice">
${problems.length > 0 && html`<p>${badge('caution', 'Parts of the lot could not be read,')} and are left out of this page.</p>`}
${bullets(problems.map(words))}
${files.length > 0 && html`<details ${files.length <= 8 && 'open'}><summary>The lot cites ${counted(files.length, 'file')} that could not be found</summary>${bullets(files)}</details>`}
</div>`;
}

/** The ledger's decisions, oldest first. */
function history(exhibit: IllustratedReport, setting: PageContext): Markup {
  const { ledger } = exhibit.view;
  if (ledger.length === 0) return html`<p class="quiet">There is no decision to show.</p>`;
  const revisions = new Map(ledger.map(({ id, revision }) => [id, revision]));
  const items = ledger.map((entry) => item(entry, revisions.get(entry.parent ?? ''), exhibit, setting));
  return html`<p class="quiet">Oldest first. Each entry's hash covers all before it, and was checked as this page was written.</p>
<ol class="history">${items}</ol>`;
}

function item(
  entry: EntrySummary,
  parent: string | undefined,
  exhibit: IllustratedReport,
  setting: PageContext,
): Markup {
  const { id, sequence, revision, take, round, status, reasons, gap, failed_tests, is_from_batch } = entry;
  const results = exhibit.results.get(round ?? '');
  const told = results?.reasons ?? reasons;
  return html`<li value="${sequence}">
<div class="heading"><h3>${words(revision)}</h3> ${statusBadge(status)} ${is_from_batch && html`<span class="tag">In its batch's ledger</span>`}</div>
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

/** Where the footage and the character came from, and whose they are. */
function rights({ view, cover }: IllustratedReport, { media }: PageContext): Markup {
  const { source, rejection, takes } = view;
  const authors = new Set(takes.flatMap(({ stored }) => stored?.author ?? []));
  return html`
${rejection !== null && html`<p class="notice">${badge('bad', 'The source was rejected.')} ${words(rejection)}</p>`}
${facts([
  ...(source ? sourceFacts(source) : []),
  [
    'Source',
    !source &&
      (view.has_footage ? 'The footage has no record, so its rights are not known' : 'None is recorded'),
  ],
  ['Takes by', words(listed(authors))],
  ['Category', words(view.category)],
  ['Design', view.doodle && doodle(view.doodle)],
  ['Cover', cover && html`<img class="cover" src="${media.urlOf(cover)}" alt="The lot's cover">`],
  ['Credit', words(view.cover_credit)],
])}`;
}

function sourceFacts(source: SourceFacts): Fact[] {
  return [
    ['Source', words(source.title)],
    ['Year', words(source.year)],
    ['Rights', words(source.rights?.replaceAll('_', ' ') ?? 'Not stated')],
    ['Rights checked', words(source.rights_status)],
    ['Address', words(source.url)],
    ["Its archive's id", words(source.source_id)],
    ['Why this clip', words(source.why)],
    ['In the clip', span(source.interval)],
    ['In the film', span(source.film_interval)],
    ['Identity', source.clip_id && html`<code>${source.clip_id}</code>`],
  ];
}

function span(interval: SourceFacts['interval']): string | null {
  return interval && `${Number(interval.start.toFixed(3))} to ${Number(interval.end.toFixed(3))} s`;
}
