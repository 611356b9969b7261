// The small parts that pages are made of. `html` escapes whatever is put into it, but other markup.
import { html } from 'hono/html';
import { type CutTake, describeStanding } from '../../../common/cut.ts';
import type { DecisionStatus } from '../../../common/decision.ts';
import { STATUS_WORDS } from '../../../common/review/index.ts';
import type { BagFacts } from '../lot-report.ts';
import type { MediaNames } from '../media-names.ts';

export type Markup = ReturnType<typeof html>;
export type Markable = Markup | string | number | false | null | undefined | Markable[];

export type Fact = [label: string, value: Markable];

/** Where a lot's article stands. */
export interface PageContext {
  media: MediaNames;
  /** An id that no other lot in the same file has. */
  id: (part: string) => string;
  /** The URL of the list of lots, if it is one of several. */
  index: string | null;
  folderInBag?: string;
  /** Given where this page is the one that tells how to check the bag. */
  bag?: BagFacts;
}

export type Tone = 'good' | 'caution' | 'bad' | 'quiet';

const SHAPES: Record<Tone, string> = { good: '✓', caution: '▲', bad: '✕', quiet: '○' };
const STATUS_TONES: Record<DecisionStatus, Tone> = {
  accepted: 'good',
  milestone_needs_review: 'caution',
  rejected: 'bad',
};

/** A state as a shape, a word and a colour. */
export function badge(tone: Tone, words: string, shape: string = SHAPES[tone]): Markup {
  return html`<span class="mark ${tone}"><span aria-hidden="true">${shape}</span> ${words}</span>`;
}

export function statusBadge(status: DecisionStatus | null): Markup {
  return status ? badge(STATUS_TONES[status], STATUS_WORDS[status]) : badge('quiet', 'Not judged');
}

/** A person's approval has a shape of its own, so that it is never taken for a panel's acceptance. */
export function standingBadge(standing: Pick<CutTake, 'state' | 'by'>): Markup {
  const { state } = standing;
  if (state === 'approved') return badge('good', describeStanding(standing), '★');
  return badge(
    state === 'accepted' ? 'good' : state === 'changes_asked' ? 'caution' : 'quiet',
    describeStanding(standing),
  );
}

/** Someone's own words, with their line breaks and their direction. */
export function words(text: string | null | undefined): Markable {
  return text && html`<bdi class="words">${text}</bdi>`;
}

/** Rows with nothing to say are left out. */
export function facts(rows: Fact[]): Markable {
  const given = rows
    .filter(([, value]) => value)
    .map(([label, value]) => html`<dt>${label}</dt><dd>${value}</dd>`);
  return given.length > 0 && html`<dl>${given}</dl>`;
}

export function bullets(items: Markable[]): Markable {
  return items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

export function section(id: string, heading: string, content: Markable): Markup {
  return html`<section id="${id}"><h2>${heading}</h2>${content}</section>\n`;
}

/** "2031-04-09 14:05 UTC", which reads the same in any country. */
export function moment(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;
}
