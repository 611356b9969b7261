// All that may be told of a lot outside the studio. Reading it measures nothing and writes nothing into the lot.
import { sep } from 'node:path';
import type { RoundResults, VerdictView } from '../../common/api.ts';
import type { LotView, VerdictDigest } from '../../common/lot.ts';
import { describeFrames, type MarkView } from '../../common/review/critic-marks.ts';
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
  view: LotView;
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

export async function readDossier({ path, within }: LotPlace): Promise<Dossier> {
  const reading = await Reading.start(path, { within });
  const { lot } = reading;
  const view = await viewLot(reading);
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

/** "Frame 12 of walk: A pin on near foot. It slides." */
export function describeMark({ place, summary, note }: MarkView): string {
  const where = place ? `${describeFrames(place)} of ${place.take ?? 'the source'}: ` : '';
  return `${where}${summary}. ${note}`.trimEnd();
}
