// All that may be told of a lot outside the studio. Reading it measures nothing and writes nothing into the lot.
import { sep } from 'node:path';
import type { RoundResults, VerdictView } from '../../common/api.ts';
import type { Side } from '../../common/formats/seal.ts';
import type { LotView, VerdictDigest } from '../../common/lot.ts';
import { describeFrames, type MarkView } from '../../common/review/critic-marks.ts';
import { takesUnderReview } from '../../common/review/rounds.ts';
import { viewLot } from '../catalog/lot-view.ts';
import { Reading } from '../catalog/reading.ts';
import type { Lot } from '../lots/lot.ts';
import { checkoutOf } from '../lots/public/checkout.ts';
import { type DatedResult, datedResults } from '../measure/standing.ts';
import { marksOfVerdict } from '../review/marks/index.ts';
import { roundResults } from '../review/outcome/results.ts';
import { readRound, verdictFile } from '../review/rounds.ts';

/** Enough to find a lot, even one that is too damaged to open. */
export type LotPlace = Pick<Lot, 'path' | 'within'>;

export interface Dossier {
  reading: Reading;
  /** Without the takes of its open rounds. */
  view: LotView;
  /** Those takes' names. Whoever saw one of them named would know which side of the round is new. */
  withheld: Set<string>;
  /** By take. */
  tests: Map<string, DatedResult[]>;
  /** By round. One that is open, or whose files do not agree, has none. */
  results: Map<string, RoundResults>;
  verdicts: Testimony[];
}

export interface Testimony extends VerdictDigest {
  /** Null for another tool's review, which has no receipt. */
  signed: VerdictView | null;
  marks: MarkView[];
}

/** An archive holds every take under its name, so its page has nothing to withhold. */
export async function readDossier({ path, within }: LotPlace, isArchived: boolean = false): Promise<Dossier> {
  const reading = await Reading.start(path, { within });
  const { lot } = reading;
  const whole = await viewLot(reading);
  const withheld = takesUnderReview(isArchived ? [] : whole.rounds);
  const view = { ...whole, takes: whole.takes.filter(({ name }) => !withheld.has(name)) };
  const tests = await reading.each(
    view.takes,
    async ({ name }) => [name, await datedResults(lot, name)] as const,
  );
  const ended = view.rounds.filter(({ state }) => state !== 'open');
  const results = await reading.each(ended, ({ round }) => roundResults(lot, round));
  const attested = await reading.each(results, async ({ round, verdicts }) => {
    const { record } = await readRound(lot, round);
    return verdicts.map(
      (signed) => [verdictFile(signed.id), { signed, marks: marksOfVerdict(record, signed) }] as const,
    );
  });
  const byFile = new Map(attested.flat());
  return {
    reading,
    view,
    withheld,
    tests: new Map(tests),
    results: new Map(results.map((each) => [each.round, each])),
    verdicts: view.verdicts.map((digest) => ({
      ...digest,
      signed: null,
      marks: [],
      ...byFile.get(digest.file),
    })),
  };
}

/** Where a lot lay on one machine means nothing to a reader elsewhere, and is not theirs to know. */
function withoutFolders({ reading: { lot }, view }: Dossier, message: string): string {
  return message
    .replaceAll(lot.path + sep, '')
    .replaceAll(lot.path, view.id)
    .replaceAll(checkoutOf(lot) + sep, '');
}

export function problemsOf(dossier: Dossier): string[] {
  return [...dossier.reading.problems].map((problem) => withoutFolders(dossier, problem));
}

/** The takes that a critic saw as A and B, which is what their words mean by those letters. */
export function sidesOf({ signed }: Testimony, { results }: Dossier): Record<Side, string> | null {
  const round = signed && results.get(signed.receipt.round);
  if (!round?.before || !signed?.answers.before) return null;
  const { before, after } = round;
  return signed.receipt.after_side === 'A' ? { A: after, B: before } : { A: before, B: after };
}

/** "Frame 12 of walk: A pin on near foot. It slides." */
export function describeMark({ place, summary, note }: MarkView): string {
  const where = place ? `${describeFrames(place)} of ${place.take ?? 'the source'}: ` : '';
  return `${where}${summary}. ${note}`.trimEnd();
}
