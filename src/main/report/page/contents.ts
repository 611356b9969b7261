// The list of a report's lots.

import { html } from 'hono/html';
import type { CutTake } from '../../../common/cut.ts';
import { counted } from '../../../common/words.ts';
import type { IllustratedReport } from '../illustrate.ts';
import { problemsOf } from '../lot-report.ts';
import type { MediaNames } from '../media-names.ts';
import { badge, type Markable, type Markup, standingBadge, words } from './markup.ts';
import { doodle } from './pictures.ts';

/** All that is kept of a lot once its own page is made. */
export interface Listing {
  id: string;
  title: string;
  href: string;
  picture: Markable;
  takes: number;
  cut: CutTake;
  isSynthetic: boolean;
  problems: string[];
  /** Such as "Round ID" and "Ranking ID". */
  stillOpen: string[];
}

export function listingOf(exhibit: IllustratedReport, href: string, media: MediaNames): Listing {
  const { id, title, takes, synthetic, rounds, rankings, cut } = exhibit.view;
  const picture = exhibit.cover ?? exhibit.stills.get(cut.take ?? takes.at(-1)?.name ?? '')?.frames[0]?.path;
  return {
    id,
    title,
    href,
    picture: picture
      ? html`<img src="${media.urlOf(picture)}" alt="">`
      : exhibit.view.doodle && doodle(exhibit.view.doodle),
    takes: takes.length + exhibit.withheld.size,
    cut,
    isSynthetic: synthetic,
    problems: problemsOf(exhibit),
    stillOpen: [
      ...rounds.flatMap(({ round, state }) => (state === 'open' ? `Round ${round}` : [])),
      ...rankings.flatMap(({ ranking, state }) => (state === 'open' ? `Ranking ${ranking}` : [])),
    ],
  };
}

export function lotList(listings: Listing[]): { title: string; list: Markup } {
  const title = counted(listings.length, 'lot');
  const list = html`<header id="lots">
<h1>${title}</h1>
<p class="quiet">A lot is one animated shot: its takes, what critics said of them, and what was decided. Each is listed with its latest decision.</p>
</header>
<ul class="lots">${listings.map(card)}</ul>\n`;
  return { title, list };
}

function card({ title, href, picture, takes, cut, isSynthetic, problems }: Listing): Markup {
  return html`<li>
<a href="${href}">${picture ?? html`<span class="blank"></span>`}${words(title)}</a>
<p>${standingBadge(cut)} <span class="quiet">· ${counted(takes, 'take')}</span> ${isSynthetic && html`<span class="tag">Synthetic</span>`}</p>
${problems.length > 0 && html`<p>${badge('caution', counted(problems.length, 'problem'))}</p>`}
</li>`;
}
