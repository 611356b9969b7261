// The reviews in public lots share no schema. Each field is looked for under every name that it is known by.

import { basename, join } from 'node:path';
import type { Answer } from '../../../common/formats/verdict.ts';
import type { Moment, VerdictDigest } from '../../../common/lot.ts';
import { QUESTION_WORDS } from '../../../common/review/index.ts';
import type { Lot } from '../lot.ts';
import { isPublic, nameIn, ownBatchFolderOf, reachAll, reachJson } from './checkout.ts';
import { asNumber, field, fieldText, listAt, textAt } from './fields.ts';
import type { Interval } from './source-record.ts';

/** Sweatbox's own verdicts share the folder, and stay sealed until their round ends. */
const THEIR_JSON = /^(?!r\d{8}-[0-9a-f]{8}-|\.).*\.json$/;
const REVIEW = /^(review-v\d+|blind-review)\.json$/;

const QUESTIONS = {
  [QUESTION_WORDS.ready]: ['verdict', 'bar', 'bar_met', 'bars_met', 'final_release_approved'],
  [QUESTION_WORDS.identity]: ['identity', 'identity_verdict', 'identity_bar_met'],
  [QUESTION_WORDS.event]: ['source_pose_mechanics', 'follows_film', 'source_framing_pose_bar_met'],
  'Motion approved': ['motion_reads', 'motion_approved', 'motion_approval'],
};
const ANSWERS: [Answer, RegExp][] = [
  ['yes', /^(true|yes|smooth|(bar[_ ])?met)$/i],
  ['no', /^(false|no|broken|reference stronger|(bar[_ ])?not[_ ]met)$/i],
  ['unsure', /^(partly|uncertain)$/i],
];
const GAPS = ['consequential_gap', 'biggest_gap', 'primary_gap', 'most_important_gap', 'identity_gap'];
const NESTED_GAPS = ['one_smallest_actionable_gap', 'greatest_gap'];
const REPAIRS = ['bounded_repair', 'smallest_repair', 'closes_when', 'notes'];
const PROTECTED = /^(protected_strengths?|must_not_be_lost|protect)$/;

export async function reviewFiles(lot: Lot): Promise<string[]> {
  if (!isPublic(lot)) return [];
  const at = (folder: string): string => join(lot.path, folder);
  const inEach = async (parent: string, pattern: RegExp): Promise<string[]> => {
    const folders = await reachAll(lot, parent, /^(?!\.|.*\.json$)/);
    return (await Promise.all(folders.map((folder) => reachAll(lot, folder, pattern)))).flat();
  };
  const inBatch = await ownBatchFolderOf(lot);
  const ofSubject = new RegExp(`^${RegExp.escape(basename(inBatch ?? ''))}-v\\d+\\.json$`);
  const found = await Promise.all([
    inBatch ? reachAll(lot, join(inBatch, '../../reviews'), ofSubject) : [],
    reachAll(lot, at('drawn'), /^baseline\.json$/),
    reachAll(lot, at('reviews'), THEIR_JSON),
    inEach(at('reviews'), THEIR_JSON),
    inEach(at('revisions'), REVIEW),
    inEach(at('integrated/revisions'), REVIEW),
    reachAll(lot, at('integrated'), REVIEW),
  ]);
  return found.flat();
}

export async function readReview(lot: Lot, path: string, interval: Interval | null): Promise<VerdictDigest> {
  const review = await reachJson(lot, path);
  const prose = textAt(review, 'verdict');
  return {
    file: nameIn(lot, path),
    round: null,
    critic: null,
    summary: answerOf(prose) ? null : prose,
    findings: Object.entries(QUESTIONS).flatMap(([question, names]) => {
      const answer = names.map((name) => answerOf(field(review, name))).find(Boolean);
      return answer ? { question, answer } : [];
    }),
    gap: textAt(review, ...GAPS, ...NESTED_GAPS.map((name) => `${name}.gap`)),
    repair: textAt(review, ...NESTED_GAPS.map((name) => `${name}.smallest_repair`), ...REPAIRS),
    protect: [...new Set(protectedIn(review, 2))],
    new_side: null,
    moments: [...brokenPanels(review), ...timedEvidence(review, interval)],
  };
}

function answerOf(value: unknown): Answer | undefined {
  return ANSWERS.find(([, words]) => words.test(String(value).trim()))?.[0];
}

function protectedIn(value: unknown, depth: number): string[] {
  if (!(value instanceof Object) || depth < 0) return [];
  return Object.entries(value).flatMap(([name, inner]) => {
    if (!PROTECTED.test(name)) return protectedIn(inner, depth - 1);
    return (inner instanceof Object ? Object.values(inner).flat() : [inner]).flatMap(
      (each) => fieldText(each) ?? [],
    );
  });
}

/** The review does not say whether its strip had 8 panels or 16, so only a number past 8 places them. */
function brokenPanels(review: unknown): Moment[] {
  const panels = listAt(review, 'broken_frames')
    .map(asNumber)
    .filter((panel) => panel >= 1 && panel <= 16);
  const isOfSixteen = panels.some((panel) => panel > 8);
  return panels.map((panel) => ({
    text: `Panel ${panel} of the critic's strip is broken.`,
    share: isOfSixteen ? (panel - 1) / 15 : null,
  }));
}

function timedEvidence(review: unknown, interval: Interval | null): Moment[] {
  return listAt(review, 'timed_key_evidence').map((each) => {
    const seconds = asNumber(field(each, 'time_seconds'));
    const share = interval ? (seconds - interval.start) / (interval.end - interval.start) : Number.NaN;
    return {
      text: `At ${seconds} s: ${textAt(each, 'evidence') ?? ''}`,
      share: share >= 0 && share <= 1 ? share : null,
    };
  });
}
