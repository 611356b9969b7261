// Each round with its verdicts, newest first, and then other tools' reviews.
import type { RoundState, RoundStatus } from '../../../common/api.ts';
import { describePair } from '../../../common/review/explain.ts';
import { KINDS } from '../../../common/review/kinds.ts';
import { counted } from '../../../common/words.ts';
import type { Testimony } from '../dossier.ts';
import type { Exhibit } from '../exhibit.ts';
import {
  bullets,
  type Content,
  html,
  type Markup,
  mark,
  moment,
  type Setting,
  statusMark,
  words,
} from './markup.ts';
import { roundFigures } from './round-figures.ts';
import { verdictCard } from './verdict.ts';

const STATE_WORDS: Record<RoundState, string | null> = {
  open: 'It was still open, so its sides, votes and verdicts are sealed.',
  closing: 'It was closed, but its outcome is not fully on record.',
  cancelled: 'It was cancelled, and decided nothing.',
  closed: null,
};

export function rounds(exhibit: Exhibit, setting: Setting): Content {
  const theirs = exhibit.verdicts.filter(({ round }) => round === null);
  const ours = exhibit.view.rounds.toReversed();
  if (theirs.length + ours.length === 0) return html`<p class="quiet">No critic's verdict is in the lot.</p>`;
  return [
    ours.map((round) => roundSection(round, exhibit, setting)),
    theirs.length > 0 &&
      html`<section><h3>From another tool</h3>${cards(theirs, exhibit, setting)}</section>`,
  ];
}

function roundSection(status: RoundStatus, exhibit: Exhibit, setting: Setting): Markup {
  const { id } = setting;
  const { round, kind, state, opened_at, seats, warnings } = status;
  const results = exhibit.results.get(round);
  const answered = seats.filter((seat) => seat.answered).length;
  const isWithheld = state !== 'open' && !results;
  return html`<section class="round" id="${id(round)}">
<div class="heading"><h3>${words(describePair(status))}</h3> ${results?.status && statusMark(results.status)}</div>
<p class="quiet">Round ${round}, opened ${moment(opened_at)}. ${answered} of ${counted(seats.length, 'seat')} answered.
${KINDS[kind].about}</p>
${STATE_WORDS[state] && html`<p>${STATE_WORDS[state]}</p>`}
${isWithheld && html`<p>${mark('bad', 'Its verdicts cannot be trusted, and are left out.')} <a href="#${id('missing')}">See what is damaged</a>.</p>`}
${results && html`<p class="headline">${results.headline}</p>`}
${bullets([...(results?.reasons ?? []).map(({ text }) => text), ...warnings].map(words))}
${results && roundFigures(results)}
${cards(
  exhibit.verdicts.filter((verdict) => verdict.round === round),
  exhibit,
  setting,
)}
</section>\n`;
}

function cards(verdicts: Testimony[], exhibit: Exhibit, setting: Setting): Content {
  const each = verdicts.map((verdict) => verdictCard(verdict, exhibit, setting));
  return verdicts.length > 0 && html`<div class="verdicts">${each}</div>`;
}
