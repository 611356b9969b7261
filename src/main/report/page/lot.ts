// One lot, from its title to its rights.
import { lastDecision } from '../../../common/review/rounds.ts';
import { counted } from '../../../common/words.ts';
import { problemsOf } from '../dossier.ts';
import type { Exhibit } from '../exhibit.ts';
import { bagSection } from './bag.ts';
import { history } from './history.ts';
import {
  bullets,
  type Content,
  facts,
  html,
  type Markup,
  mark,
  type Setting,
  section,
  statusMark,
  words,
} from './markup.ts';
import { rights } from './rights.ts';
import { rounds } from './rounds.ts';
import { takeLink, takes } from './takes.ts';
import { reportedTests } from './tests.ts';

const HOW_TO_READ = `A lot is one animated shot, and a take is one version of it. A strip plays an old take, a new take and
the source footage side by side. In a round, critics judge without being told which take is new. Fixed rules then
decide, and a ledger keeps each decision. A test can block a take, but never accept it.`;

export function lotArticle(exhibit: Exhibit, setting: Setting): Markup {
  const { id, index, bag } = setting;
  const parts = (
    [
      ['missing', 'What is missing or damaged', missing(exhibit)],
      ['takes', 'Takes', takes(exhibit, setting)],
      ['tests', 'Reported tests', reportedTests(exhibit.view.reported_tests)],
      ['verdicts', 'Verdicts', rounds(exhibit, setting)],
      ['history', 'History', history(exhibit, setting)],
      ['rights', 'Source and rights', rights(exhibit, setting)],
    ] satisfies [string, string, Content][]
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

function overview(exhibit: Exhibit, setting: Setting): Markup {
  const { view } = exhibit;
  const { synthetic, blurb, current, ledger, verdicts } = view;
  const latest = lastDecision(view);
  const counts = [
    counted(view.takes.length + exhibit.withheld.size, 'take'),
    counted(verdicts.length, 'verdict'),
    counted(ledger.length, 'decision'),
  ];
  return html`
${synthetic && html`<p class="notice">${mark('caution', 'Synthetic.')} A program made this lot, for show or for tests. Nothing in it is evidence.</p>`}
${blurb && html`<p>${words(blurb)}</p>`}
${facts([
  ['Current take', current === null ? 'None is accepted for its motion' : takeLink(view, current, setting)],
  ['Latest decision', latest && html`${statusMark(latest.status)} for ${words(latest.revision)}`],
  ['Holds', counts.join(', ')],
  ['Its files', setting.folderInBag && html`<code>${setting.folderInBag}</code> in this archive`],
])}
<p class="quiet">${HOW_TO_READ}</p>`;
}

function missing(exhibit: Exhibit): Content {
  const problems = problemsOf(exhibit);
  const { stale_refs } = exhibit.view;
  if (problems.length + stale_refs.length === 0) return null;
  const files = stale_refs.map((ref) => html`<code>${ref}</code>`);
  return html`<div class="notice">
${problems.length > 0 && html`<p>${mark('caution', 'Parts of the lot could not be read,')} and are left out of this page.</p>`}
${bullets(problems.map(words))}
${files.length > 0 && html`<details ${files.length <= 8 && 'open'}><summary>The lot cites ${counted(files.length, 'file')} that could not be found</summary>${bullets(files)}</details>`}
</div>`;
}
