// All that may be told of a lot outside the studio. Reading it measures nothing and writes nothing into the lot.
import { sep } from 'node:path';
import type { Anchor } from '../../common/formats/anchor.ts';
import type { Side } from '../../common/formats/seal.ts';
import type { LotView, VerdictDigest } from '../../common/lot.ts';
import {
  describeFrames,
  type MarkView,
  type RoundResults,
  takesUnderReview,
  type VerdictView,
} from '../../common/review/index.ts';
import { type Inspection, inspectLot, viewLot } from '../catalog/index.ts';
import { checkoutOf, type Lot } from '../lots/index.ts';
import { marksOfVerdict } from '../marks/index.ts';
import { type DatedResult, datedResults } from '../measure/index.ts';
import { roundResults } from '../results/index.ts';
import { readRound, verdictFile } from '../rounds/index.ts';

/** Enough to find a lot, even one that is too damaged to open. */
export type LotLocation = Pick<Lot, 'path' | 'within'>;

export interface LotReport {
  reading: Inspection;
  /** Without the takes of its open rounds. */
  view: LotView;
  /** Those takes' names. Whoever saw one of them named would know which side of the round is new. */
  withheld: Set<string>;
  /** By take. */
  tests: Map<string, DatedResult[]>;
  /** By round. One that is open, or whose files do not agree, has none. */
  results: Map<string, RoundResults>;
  verdicts: ReportedVerdict[];
}

export interface ReportedVerdict extends VerdictDigest {
  /** Null for another tool's review, which has no receipt. */
  signed: VerdictView | null;
  marks: MarkView[];
}

/** What a page needs to know of the bag that it lies in. Paths are from the bag's top, with forward slashes. */
export interface BagFacts {
  /** As in a manifest's name: "sha512". */
  digest: string;
  /** Ed25519, in hex. */
  publicKey: string;
  /** The files of the manifest that the studio signs, of its raw signature, and of the key as PEM. */
  signed: { manifest: string; signature: string; key: string };
  /** What the lots cite that could not be found. */
  missing: string[];
  /** In the order of the report's lots. */
  lots: LotInBag[];
}

export interface LotInBag {
  /** "data/walk". */
  folder: string;
  /** The ledger's file and its signed anchor, where the lot has a sound one. */
  ledger?: { file: string; anchor: Anchor };
}

/** An archive holds every take under its name, so its page has nothing to withhold. */
export async function readLotReport(
  { path, within }: LotLocation,
  isArchived: boolean = false,
): Promise<LotReport> {
  const reading = await inspectLot(path, { within });
  const { lot } = reading;
  const whole = await viewLot(reading);
  const withheld = isArchived ? new Set<string>() : takesUnderReview(whole);
  const view = {
    ...whole,
    takes: whole.takes.filter(({ name }) => !withheld.has(name)),
    notes: whole.notes
      .filter(({ take }) => !withheld.has(take))
      .map((note) => ({
        ...note,
        replies: note.replies.map((reply) =>
          withheld.has(reply.take ?? '') ? { ...reply, take: undefined } : reply,
        ),
      })),
  };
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
function withoutFolders({ reading: { lot }, view }: LotReport, message: string): string {
  return message
    .replaceAll(lot.path + sep, '')
    .replaceAll(lot.path, view.id)
    .replaceAll(checkoutOf(lot) + sep, '');
}

export function problemsOf(dossier: LotReport): string[] {
  return [...dossier.reading.problems].map((problem) => withoutFolders(dossier, problem));
}

/** The takes that a critic saw as A and B, which is what their words mean by those letters. */
export function sidesOf({ signed }: ReportedVerdict, { results }: LotReport): Record<Side, string> | null {
  const round = signed && results.get(signed.receipt.round);
  if (!round?.before || !signed?.answers.before) return null;
  const { before, after } = round;
  return signed.receipt.after_side === 'A' ? { A: after, B: before } : { A: before, B: after };
}

/** "Frame 12 of walk: A pin on near foot. It slides." */
export function describeReportedMark({ place, summary, note }: MarkView): string {
  const where = place ? `${describeFrames(place)} of ${place.take ?? 'the source'}: ` : '';
  return `${where}${summary}. ${note}`.trimEnd();
}
