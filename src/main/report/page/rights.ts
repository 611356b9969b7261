// Where the footage and the character came from, and whose they are.
import type { SourceFacts } from '../../../common/lot.ts';
import { listed } from '../../../common/words.ts';
import type { Exhibit } from '../exhibit.ts';
import { type Fact, facts, html, type Markup, mark, type Setting, words } from './markup.ts';
import { doodle } from './pictures.ts';

export function rights({ view, cover }: Exhibit, { media }: Setting): Markup {
  const { source, rejection, takes } = view;
  const authors = new Set(takes.flatMap(({ stored }) => stored?.author ?? []));
  return html`
${rejection !== null && html`<p class="notice">${mark('bad', 'The source was rejected.')} ${words(rejection)}</p>`}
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
