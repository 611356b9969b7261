// One file for each author, with their shots and what was said of them.

import { html } from 'hono/html';
import type { ScreenedShot } from '../../../common/formats/screening.ts';
import { personKey, slug } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import {
  describeFrames,
  FEEDBACK_CAUTION,
  goesBy,
  type HandedOut,
  isUnfinished,
  shotLabel,
} from '../../../common/review/index.ts';
import { counted, listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { snapshotOf } from '../../lots/index.ts';
import { paintMark } from '../../marks/index.ts';
import { portableStrip } from '../../media/index.ts';
import {
  bullets,
  facts,
  type Markable,
  type Markup,
  MediaNames,
  renderDocument,
  statusBadge,
  stripFigure,
  withMediaInside,
  words,
} from '../../report/index.ts';
import { roundResults } from '../../results/index.ts';
import { blindRequests, readRound, roundStatus } from '../../rounds/index.ts';
import { exportFile } from '../../system/index.ts';
import { handOut } from '../hand-out.ts';
import { lotOf, type Screening, type ScreeningAddress } from '../record.ts';
import { requireOpened } from '../seating.ts';
import { type Digest, feedbackDigest } from './digest.ts';

interface ShotFeedback {
  title: string;
  strip: Parameters<typeof stripFigure>[0];
  /** Null for a round that was cancelled. */
  digest: Digest | null;
  /** A PNG for each of the digest's marks that has a place. */
  paintings: (Buffer | null)[];
}

/** Takes' own names are left out, since one may hold the name of whoever made it. */
const PICTURE_WORDS = { before: 'Old take', after: 'New take', source: 'Source' };

export async function writeFeedback(
  screening: Screening,
  folder: string,
  work: Work = {},
): Promise<HandedOut> {
  const { shots, people } = requireOpened(screening);
  const nameOf = ({ author }: ScreenedShot): string =>
    people.find((person) => goesBy(person, author))?.name ??
    String(shots.find((shot) => personKey(shot.author) === personKey(author))?.author);
  const byAuthor = Map.groupBy(shots, nameOf);
  const write = async (author: string, path: string, inner: Work): Promise<string[]> => {
    const own: ShotFeedback[] = [];
    for (const shot of byAuthor.get(author) ?? []) own.push(await feedbackOn(screening, shot, inner));
    const [title, media] = [`${screening.name}: feedback for ${author}`, new MediaNames()];
    const page = await renderDocument(title, feedbackPage(title, own, media), 'inside');
    await exportFile(path, withMediaInside(page, media), { signal: inner.signal });
    const others = people.flatMap(({ name }) => (name === author ? [] : name));
    return own.flatMap((shot) => giveaways(shot, others));
  };
  const everyone = [...byAuthor.keys()];
  const order = { folder, title: `${screening.name} feedback`, everyone, label: 'Writing the feedback' };
  const handed = await handOut(order, everyone, write, work);
  if (handed.files.length === 0)
    throw new Refusal(handed.problems[0] ?? 'There is nobody to write feedback for.');
  return { ...handed, warnings: [FEEDBACK_CAUTION, ...handed.warnings] };
}

async function feedbackOn(
  address: ScreeningAddress,
  shot: Required<ScreenedShot>,
  work: Work,
): Promise<ShotFeedback> {
  const lot = snapshotOf(await lotOf(address, shot));
  const status = await roundStatus(lot, shot.round);
  if (isUnfinished(status)) {
    throw new Refusal(`The round on ${shotLabel(shot)} has not closed. Close the screening first.`);
  }
  const { record: round } = await readRound(lot, shot.round);
  const digest =
    status.state === 'closed' ? feedbackDigest(round, await roundResults(lot, shot.round)) : null;
  const paintings: ShotFeedback['paintings'] = [];
  for (const { place } of digest?.marks ?? [])
    paintings.push(place && (await paintMark(lot, place, 360, work)));

  // As the critics saw it, with the old take first.
  const { B: request } = await blindRequests(lot, round, work);
  const { before, after, source } = PICTURE_WORDS;
  const names = { A: round.before ? before : after, B: after, source };
  const strip = await portableStrip(request, names, work);
  const labels = strip.panels.map(({ role }) => names[role]);
  const shown = { ...strip, labels, numbers: strip.numbers[round.before ? 'B' : 'A'] ?? [], rounds: [] };
  return { title: shot.title, strip: shown, digest, paintings };
}

/** What the teacher should look at before handing a file over. */
function giveaways({ title, digest }: ShotFeedback, people: string[]): string[] {
  if (!digest) return [];
  const typed = [
    ...digest.remarks.flatMap(({ answers }) => answers),
    ...digest.marks.map(({ note }) => note),
  ];
  const said = new Set(slug(typed.join(' ')).split('-'));
  const isSaid = (name: string): boolean =>
    slug(name)
      .split('-')
      .some((word) => word.length > 2 && said.has(word));
  const named = people.filter(isSaid);
  return [
    named.length > 0 && `a remark on "${title}" may name ${listed(named)}.`,
    digest.critics === 1 && `one critic alone answered on "${title}", so may be easy to guess.`,
  ].filter((warning) => typeof warning === 'string');
}

/** An author's feedback as markup. It is given digests, and so has no critic to name. */
function feedbackPage(title: string, shots: ShotFeedback[], media: MediaNames): Markup {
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
  return html`<div class="heading"><p class="headline">${headline}</p> ${status && statusBadge(status)}</div>
<p class="quiet">${critics} of ${counted(seats, 'critic')} answered. ${confidence}</p>
${bullets(reasons.map(({ text }) => text))}`;
}

function answers({ counts, remarks }: Digest): Markable {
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

function marks(digest: Digest, paintings: ShotFeedback['paintings']): Markable {
  const figures = digest.marks.map(({ summary, note, place }, at) => {
    const png = paintings[at]?.toString('base64');
    const where = place && `${PICTURE_WORDS[place.role]}, ${describeFrames(place).toLowerCase()}. `;
    return html`<figure>${png && html`<img src="data:image/png;base64,${png}" alt="${summary}">`}
<figcaption><span class="quiet">${where}${summary}.</span><br>${words(note)}</figcaption></figure>`;
  });
  return figures.length > 0 && html`<h3>Pins and sketches</h3><div class="stills large">${figures}</div>`;
}
