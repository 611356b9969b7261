// All that may be told of a lot outside the studio. Reading it measures nothing and writes nothing into the lot.
import { sep } from 'node:path';
import type { RoundResults, VerdictView } from '../../common/api.ts';
import type { LotView, VerdictDigest } from '../../common/lot.ts';
import { viewLot } from '../catalog/lot-view.ts';
import { Reading } from '../catalog/reading.ts';
import type { Lot } from '../lots/lot.ts';
import { checkoutOf } from '../lots/public/checkout.ts';
import { type DatedResult, datedResults } from '../measure/standing.ts';
import { roundResults } from '../review/results.ts';
import { verdictFile } from '../review/rounds.ts';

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
  const signed = new Map(
    results.flatMap(({ verdicts }) => verdicts.map((each) => [verdictFile(each.id), each])),
  );
  return {
    reading,
    view,
    tests: new Map(tests),
    results: new Map(results.map((each) => [each.round, each])),
    verdicts: view.verdicts.map((digest) => ({ ...digest, signed: signed.get(digest.file) ?? null })),
  };
}

/** Where a lot lay on one machine means nothing to a reader elsewhere, and is not theirs to know. */
export function withoutFolders({ reading: { lot }, view }: Dossier, message: string): string {
  return message
    .replaceAll(lot.path + sep, '')
    .replaceAll(lot.path, view.id)
    .replaceAll(checkoutOf(lot) + sep, '');
}

export function problemsOf(dossier: Dossier): string[] {
  return [...dossier.reading.problems].map((problem) => withoutFolders(dossier, problem));
}
