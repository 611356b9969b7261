// An author's feedback as markup. It is given digests, and so has no critic to name.
import { describeFrames } from '../../../common/review/critic-marks.ts';
import { counted } from '../../../common/words.ts';
import type { MediaNames } from '../../report/media-names.ts';
import {
  bullets,
  type Content,
  facts,
  html,
  type Markup,
  statusMark,
  words,
} from '../../report/page/markup.ts';
import { stripFigure } from '../../report/page/pictures.ts';
import type { Digest } from './digest.ts';

export interface ShotFeedback {
  title: string;
  strip: Parameters<typeof stripFigure>[0];
  /** Null for a round that was cancelled. */
  digest: Digest | null;
  /** A PNG for each of the digest's marks that has a place. */
  paintings: (Buffer | null)[];
}

/** Takes' own names are left out, since one may hold the name of whoever made it. */
export const PICTURE_WORDS = { before: 'Old take', after: 'New take', source: 'Source' };

export function feedbackPage(title: string, shots: ShotFeedback[], media: MediaNames): Markup {
  return html`<h1>${words(title)}</h1>
<p class="quiet">Your critics were not told whose shots these are, or which take is new. Their answers are mixed together, with no names.</p>
${shots.map((shot) => shotSection(shot, media))}`;
}

function shotSection({ title, strip, digest, paintings }: ShotFeedback, media: MediaNames): Markup {
  return html`<section><h2>${words(title)}</h2>
${stripFigure(strip, { media, id: String })}
${digest ? [outcome(digest), answers(digest), marks(digest, paintings)] : html`<p>Its round was cancelled, so there is no feedback on it.</p>`}
</section>\n`;
}

function outcome({ headline, status, reasons, critics, seats, confidence }: Digest): Markup {
  return html`<div class="heading"><p class="headline">${headline}</p> ${status && statusMark(status)}</div>
<p class="quiet">${critics} of ${counted(seats, 'critic')} answered. ${confidence}</p>
${bullets(reasons.map(({ text }) => text))}`;
}

function answers({ counts, remarks }: Digest): Content {
  const count = ({ question, after, before }: Digest['counts'][number]): Markup =>
    html`<h3>${words(question)}</h3>${
      before
        ? facts([
            [PICTURE_WORDS.after, words(after)],
            [PICTURE_WORDS.before, words(before)],
          ])
        : html`<p>${words(after)}</p>`
    }`;
  return [
    remarks.map(({ question, answers }) => html`<h3>${words(question)}</h3>${bullets(answers.map(words))}`),
    html`<div class="stills large">${counts.map((each) => html`<div>${count(each)}</div>`)}</div>`,
  ];
}

function marks(digest: Digest, paintings: ShotFeedback['paintings']): Content {
  const figures = digest.marks.map(({ summary, note, place }, at) => {
    const png = paintings[at]?.toString('base64');
    const where = place && `${PICTURE_WORDS[place.role]}, ${describeFrames(place).toLowerCase()}. `;
    return html`<figure>${png && html`<img src="data:image/png;base64,${png}" alt="${summary}">`}
<figcaption><span class="quiet">${where}${summary}.</span><br>${words(note)}</figcaption></figure>`;
  });
  return figures.length > 0 && html`<h3>Pins and sketches</h3><div class="stills large">${figures}</div>`;
}
