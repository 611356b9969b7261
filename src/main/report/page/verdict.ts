import type { Trust, VerdictView } from '../../../common/api.ts';
import type { Answer, SideAnswers } from '../../../common/formats/verdict.ts';
import type { MarkView } from '../../../common/review/critic-marks.ts';
import { QUESTION_WORDS } from '../../../common/review/explain.ts';
import { describeGuess } from '../../../common/review/panel.ts';
import { describeMark as describeMarking, describeReply } from '../../../common/review/replies.ts';
import { describeMark, sidesOf, type Testimony } from '../dossier.ts';
import type { Exhibit } from '../exhibit.ts';
import {
  bullets,
  type Content,
  type Fact,
  facts,
  html,
  type Markup,
  mark,
  moment,
  type Setting,
  type Tone,
  words,
} from './markup.ts';

const ANSWER_TONES: Record<Answer, Tone> = { yes: 'good', no: 'bad', unsure: 'quiet' };
const TRUST_WORDS: Record<Trust, [Tone, string]> = {
  trusted: ['good', 'Matches its receipt, signed by a trusted studio'],
  unknown_signer: ['caution', 'Matches its receipt, signed by an unknown studio'],
  invalid: ['bad', 'Does not match its receipt'],
};

export function verdictCard(testimony: Testimony, exhibit: Exhibit, { media }: Setting): Markup {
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
<figcaption>${words(describeMark(each))}</figcaption></figure>`;
  };
  return html`<div class="verdict">
<h4>${words(critic ?? file)}</h4>
${summary && html`<p>${words(summary)}</p>`}
${signed?.catch_trial?.guessed && html`<p>${mark('caution', describeGuess(signed.catch_trial))}</p>`}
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
<p class="trust">${signed ? mark(...TRUST_WORDS[signed.trust]) : mark('quiet', 'No receipt: nothing vouches for it')}</p>
<details><summary>The verdict as it was sent</summary>
${facts([['File', html`<code>${file}</code>`], ...(signed ? receiptFacts(signed) : [])])}
${original && html`<pre tabindex="0">${original}</pre>`}
</details>
</div>\n`;
}

function oldFindings(signed: VerdictView | null): Testimony['findings'] {
  return Object.entries(QUESTION_WORDS).flatMap(([id, question]) => {
    const answer = signed?.answers.before?.[id as keyof SideAnswers];
    return answer ? { question, answer } : [];
  });
}

function answerMarks(findings: Testimony['findings']): Content {
  const marks = findings.map(({ question, answer }) => mark(ANSWER_TONES[answer], `${question}: ${answer}`));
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
