// Each round with its verdicts, newest first, and then other tools' reviews.

import { html } from 'hono/html';
import type { Answer, SideAnswers } from '../../../common/formats/verdict.ts';
import {
  type AnswerCount,
  describeChecks,
  describeGuess,
  describeInterval,
  describeList,
  describeGrade as describeMarking,
  describePair,
  describePreference,
  describeReply,
  KINDS,
  type MarkView,
  QUESTION_WORDS,
  type RoundResults,
  type RoundState,
  type RoundStatus,
  type Trust,
  type VerdictView,
  VOTE_ONLY,
} from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import type { IllustratedReport } from '../illustrate.ts';
import { describeReportedMark, type ReportedVerdict, sidesOf } from '../lot-report.ts';
import {
  badge,
  bullets,
  type Fact,
  facts,
  type Markable,
  type Markup,
  moment,
  type PageContext,
  statusBadge,
  type Tone,
  words,
} from './markup.ts';

const STATE_WORDS: Record<RoundState, string | null> = {
  open: 'It was still open, so its sides, votes and verdicts are sealed.',
  closing: 'It was closed, but its outcome is not fully on record.',
  cancelled: 'It was cancelled, and decided nothing.',
  closed: null,
};

const ANSWER_TONES: Record<Answer, Tone> = { yes: 'good', no: 'bad', unsure: 'quiet' };
const TRUST_WORDS: Record<Trust, [Tone, string]> = {
  trusted: ['good', 'Matches its receipt, signed by a trusted studio'],
  unknown_signer: ['caution', 'Matches its receipt, signed by an unknown studio'],
  invalid: ['bad', 'Does not match its receipt'],
};

export function rounds(exhibit: IllustratedReport, setting: PageContext): Markable {
  const theirs = exhibit.verdicts.filter(({ round }) => round === null);
  const ours = exhibit.view.rounds.toReversed();
  if (theirs.length + ours.length === 0) return html`<p class="quiet">No critic's verdict is in the lot.</p>`;
  return [
    ours.map((round) => roundSection(round, exhibit, setting)),
    theirs.length > 0 &&
      html`<section><h3>From another tool</h3>${cards(theirs, exhibit, setting)}</section>`,
  ];
}

function roundSection(status: RoundStatus, exhibit: IllustratedReport, setting: PageContext): Markup {
  const { id } = setting;
  const { round, kind, state, opened_at, seats, warnings } = status;
  const results = exhibit.results.get(round);
  const answered = seats.filter((seat) => seat.answered).length;
  const reasons = results?.is_vote_only ? [VOTE_ONLY] : (results?.reasons ?? []).map(({ text }) => text);
  const isWithheld = state !== 'open' && !results;
  return html`<section class="round" id="${id(round)}">
<div class="heading"><h3>${words(describePair(status))}</h3> ${results?.status && !results.is_vote_only && statusBadge(results.status)}</div>
<p class="quiet">Round ${round}, opened ${moment(opened_at)}. ${answered} of ${counted(seats.length, 'seat')} answered.
${KINDS[kind].about}</p>
${STATE_WORDS[state] && html`<p>${STATE_WORDS[state]}</p>`}
${isWithheld && html`<p>${badge('bad', 'Its verdicts cannot be trusted, and are left out.')} <a href="#${id('missing')}">See what is damaged</a>.</p>`}
${results && html`<p class="headline">${results.headline}</p>`}
${bullets([...reasons, ...warnings].map(words))}
${results && roundFigures(results)}
${cards(
  exhibit.verdicts.filter((verdict) => verdict.round === round),
  exhibit,
  setting,
)}
</section>\n`;
}

function cards(verdicts: ReportedVerdict[], exhibit: IllustratedReport, setting: PageContext): Markable {
  const each = verdicts.map((verdict) => verdictCard(verdict, exhibit, setting));
  return verdicts.length > 0 && html`<div class="verdicts">${each}</div>`;
}

/** What an ended round's verdicts come to. */
function roundFigures({ panel, marking, answer_counts }: RoundResults): Markable {
  const { preference } = panel;
  return facts([
    ['How sure', preference && [describePreference(preference), describeInterval(preference)].join(' ')],
    ...describeChecks(panel),
    [
      'Right answers',
      words(
        describeList(marking?.expected ?? [])
          .map(([, names]) => names)
          .join('\n'),
      ),
    ],
    ...answer_counts.map(({ question, options }): Fact => [question, words(options.map(tally).join(', '))]),
  ]);
}

function tally({ answer, count, before }: AnswerCount['options'][number]): string {
  return `${answer}: ${count}${before === undefined ? '' : ` (${before} for the old take)`}`;
}

function verdictCard(testimony: ReportedVerdict, exhibit: IllustratedReport, { media }: PageContext): Markup {
  const {
    file,
    critic,
    summary,
    findings,
    replies = [],
    gap,
    repair,
    protect,
    moments,
    marks,
    signed,
  } = testimony;
  const original = exhibit.originals.get(file);
  const sides = sidesOf(testimony, exhibit);
  const figure = (each: MarkView): Markup => {
    const painting = exhibit.paintings.get(each.id);
    return html`<figure>${painting && html`<img src="${media.urlOf(painting)}" alt="${each.summary}">`}
<figcaption>${words(describeReportedMark(each))}</figcaption></figure>`;
  };
  return html`<div class="verdict">
<h4>${words(critic ?? file)}</h4>
${summary && html`<p>${words(summary)}</p>`}
${signed?.catch_trial?.guessed && html`<p>${badge('caution', describeGuess(signed.catch_trial))}</p>`}
${facts([
  ['A and B', sides && words(`For this critic, A was "${sides.A}" and B was "${sides.B}".`)],
  ...replies.map((reply): Fact => [reply.question, words(describeReply(reply))]),
  [signed?.answers.before ? 'The new take' : 'Findings', answerMarks(findings)],
  ['The old take', answerMarks(oldFindings(signed))],
  ['Marking', words(signed?.marking.map(describeMarking).join('\n'))],
  ['The gap', words(gap)],
  ['Smallest repair', words(repair)],
  ['Must not be lost', words(protect.join('\n'))],
])}
${bullets(moments.map(({ text }) => words(text)))}
${marks.length > 0 && html`<div class="stills">${marks.map(figure)}</div>`}
<p class="trust">${signed ? badge(...TRUST_WORDS[signed.trust]) : badge('quiet', 'No receipt: nothing vouches for it')}</p>
<details><summary>The verdict as it was sent</summary>
${facts([['File', html`<code>${file}</code>`], ...(signed ? receiptFacts(signed) : [])])}
${original && html`<pre tabindex="0">${original}</pre>`}
</details>
</div>\n`;
}

function oldFindings(signed: VerdictView | null): ReportedVerdict['findings'] {
  return Object.entries(QUESTION_WORDS).flatMap(([id, question]) => {
    const answer = signed?.answers.before?.[id as keyof SideAnswers];
    return answer ? { question, answer } : [];
  });
}

function answerMarks(findings: ReportedVerdict['findings']): Markable {
  const marks = findings.map(({ question, answer }) => badge(ANSWER_TONES[answer], `${question}: ${answer}`));
  return marks.length > 0 && html`<span class="findings">${marks}</span>`;
}

function receiptFacts({ receipt }: VerdictView): Fact[] {
  return [
    ['Received', moment(receipt.received_at)],
    ['New take shown as', receipt.after_side],
    ['SHA-256', html`<code>${receipt.sha256}</code>`],
    ["Signer's key", html`<code>${receipt.signature.public_key}</code>`],
  ];
}
