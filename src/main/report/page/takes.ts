import type { LotView, TakeView } from '../../../common/lot.ts';
import { formatRate } from '../../../common/rate.ts';
import { counted } from '../../../common/words.ts';
import type { Exhibit } from '../exhibit.ts';
import { type Content, facts, html, type Markup, mark, type Setting, statusMark, words } from './markup.ts';
import { drawovers, keys, stripFigure } from './pictures.ts';
import { takeTests } from './tests.ts';

export function takes(exhibit: Exhibit, setting: Setting): Content {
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
export function takeLink(view: LotView, name: string, { id }: Setting): Content {
  const index = view.takes.findIndex((take) => take.name === name);
  return index < 0 ? words(name) : html`<a href="#${id(`take-${index + 1}`)}">${words(name)}</a>`;
}

function takeSection(take: TakeView, exhibit: Exhibit, setting: Setting): Markup {
  const { name, parent, status, stored } = take;
  const { view } = exhibit;
  const strips = exhibit.strips.filter((strip) => strip.take === name);
  const stills = exhibit.stills.get(name);
  return html`<section class="take" id="${setting.id(`take-${view.takes.indexOf(take) + 1}`)}">
<div class="heading"><h3>${words(name)}</h3> ${statusMark(status)} ${name === view.current && html`<span class="tag">Current</span>`}</div>
${strips.map((strip) => stripFigure(strip, setting))}
${strips.length === 0 && html`<p>${mark('caution', 'It cannot be played.')} <a href="#${setting.id('missing')}">See what is missing</a>.</p>`}
${facts([
  ['By', words(stored?.author)],
  ['Revises', parent !== null && takeLink(view, parent, setting)],
  ['Note', words(stored?.note)],
  [
    'Length',
    stored &&
      `${counted(stored.frames, 'frame')} at ${formatRate(stored.fps)} fps, ${stored.width}×${stored.height}${stored.cycle ? ', a cycle' : ''}`,
  ],
])}
${stills && [keys(stills, setting), drawovers(stills, setting)]}
${takeTests(exhibit.tests.get(name) ?? [], stored?.first_number ?? 0)}
</section>\n`;
}
