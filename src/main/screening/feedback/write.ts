// One file for each author, with their shots and what was said of them.
import type { ScreenedShot } from '../../../common/formats/screening.ts';
import { personKey, slug } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { goesBy, type HandedOut } from '../../../common/review/screening.ts';
import { FEEDBACK_CAUTION, shotLabel } from '../../../common/review/screening-words.ts';
import { type Exposure, frameNumbers } from '../../../common/strip.ts';
import { listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { portableStrip } from '../../media/index.ts';
import { MediaNames } from '../../report/media-names.ts';
import { renderDocument } from '../../report/page/document.ts';
import { withMediaInside } from '../../report/write-file.ts';
import { blindStrips } from '../../review/judging/subjects.ts';
import { paintMark } from '../../review/marks/index.ts';
import { roundResults } from '../../review/outcome/results.ts';
import { readRound } from '../../review/rounds.ts';
import { roundStatus } from '../../review/status.ts';
import { exportFile } from '../../system/exports.ts';
import { handOut } from '../hand-out.ts';
import { type Address, lotOf, type Screening } from '../record.ts';
import { requireOpened } from '../seating.ts';
import { digestOf } from './digest.ts';
import { feedbackPage, PICTURE_WORDS, type ShotFeedback } from './page.ts';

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
  if (handed.files.length === 0) throw new Refusal(handed.problems[0]);
  return { ...handed, warnings: [FEEDBACK_CAUTION, ...handed.warnings] };
}

async function feedbackOn(address: Address, shot: Required<ScreenedShot>, work: Work): Promise<ShotFeedback> {
  const lot = await lotOf(address, shot);
  const { state } = await roundStatus(lot, shot.round);
  if (state === 'open' || state === 'closing') {
    throw new Refusal(`The round on ${shotLabel(shot)} has not closed. Close the screening first.`);
  }
  const { record: round } = await readRound(lot, shot.round);
  const digest = state === 'closed' ? digestOf(round, await roundResults(lot, shot.round)) : null;
  const paintings: ShotFeedback['paintings'] = [];
  for (const { place } of digest?.marks ?? [])
    paintings.push(place && (await paintMark(lot, place, 360, work)));

  // The critics' strip with the old take first, which is in the cache already.
  const { B: strip } = await blindStrips(lot, round, work);
  const { before, after, source } = PICTURE_WORDS;
  const names = { A: round.before ? before : after, B: after, source };
  const labels = strip.panels.map(({ role }) => names[role]);
  const numbers = frameNumbers(strip.exposures[round.before ? 'B' : 'A'] as Exposure);
  const shown = { ...strip, ...(await portableStrip(strip, names, work)), labels, numbers, rounds: [] };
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
