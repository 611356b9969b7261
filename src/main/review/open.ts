// Opening a round: what is asked for is checked, fixed by hash and sealed.

import { isDeepStrictEqual } from 'node:util';
import type { OwnQuestion, TypedList } from '../../common/formats/requests.ts';
import type { RoundKind, Twin } from '../../common/formats/round.ts';
import type { Expected } from '../../common/formats/seal.ts';
import { Refusal } from '../../common/refusal.ts';
import { appendsEntry, KINDS, type RoundStatus } from '../../common/review/index.ts';
import type { Work } from '../../common/work.ts';
import { listCommitment, parseExpected, requireNoHint, sealList } from '../grading/index.ts';
import { type Lot, lockLot, readPolicy, snapshotOf, soundEntries } from '../lots/index.ts';
import {
  blindStrips,
  catchTermsFor,
  drawSeats,
  type Lineup,
  newId,
  questionsFor,
  readRound,
  readRounds,
  readSeal,
  roundStatus,
  sealRound,
  stripTerms,
  type Terms,
  takesAnswers,
} from '../rounds/index.ts';
import { refuseWriteInBag, sha256OfFile } from '../system/index.ts';
import { cautions } from './cautions.ts';
import { fixLineup, type TakesToShow } from './fix-lineup.ts';
import { guardWarnings } from './measured.ts';
import { passGates } from './steps.ts';

const MAX_SEATS = 1000;

export interface NewRound extends TakesToShow {
  /** "ab" unless given. */
  kind?: RoundKind;
  /** What the answers of a keys or story round are marked against. */
  expected?: TypedList;
  /** Asked after the kind's own. */
  questions?: OwnQuestion[];
  /** What the take sets out to mend. */
  gap?: string;
  critics?: number;
  trainEligible?: boolean;
  /** Also show each critic one take on both sides, or against this twin of it. */
  catchTrials?: boolean | Twin;
  /** Builds no strip, and leaves that to `prepareRound` or the first critic to come. */
  isPreparedLater?: boolean;
}

interface Wanted {
  terms: Terms;
  critics: number;
  expected?: Expected[];
  catchTerms?: Terms;
}

/** Opens a blind round. Asking again for one that is still open returns that one. */
export async function openRound(given: Lot, request: NewRound, work?: Work): Promise<RoundStatus> {
  const lot = snapshotOf(given);
  refuseWriteInBag(lot.path);
  const { kind = 'ab' } = request;
  const { seats, viewing } = KINDS[kind];
  const critics = request.critics ?? seats ?? (await readPolicy(lot)).panel_size;
  if (!Number.isInteger(critics) || critics < 1 || critics > MAX_SEATS) {
    throw new Refusal(`A round has from 1 to ${MAX_SEATS} critics, not ${critics}.`);
  }
  if (request.trainEligible && lot.item.synthetic) {
    throw new Refusal(`${lot.path} is synthetic, so its rounds cannot be offered for training.`);
  }
  // Critics are not asked for a decision that could not be recorded.
  await soundEntries(lot);
  const expected = parseExpected(kind, request.expected);
  const unrunGates = appendsEntry(kind) ? await passGates(lot, request.after, work) : [];
  const lineup = await fixLineup(lot, kind, request, work);
  const questions = questionsFor(kind, lineup, request.questions);
  requireNoHint(questions, expected);
  const gap = request.gap?.trim();
  const { strip, warnings } = await stripTerms(lot, lineup, work);
  if (!request.isPreparedLater) await prepareStrips(lot, lineup, work);
  const terms: Terms = {
    format_version: 1,
    ...lineup,
    strip: { ...strip, ...(viewing && { viewing }) },
    questions,
    ...(gap && { gap }),
    ...(lot.item.synthetic && { synthetic: true }),
    train_eligible: appendsEntry(kind) && (request.trainEligible ?? false),
    warnings: [
      ...(await cautions(lot, lineup, request, expected)),
      ...(await guardWarnings(lot, lineup, work)),
      ...unrunGates,
      ...warnings,
    ],
  };
  const catchTerms = request.catchTrials
    ? await catchTermsFor(lot, terms, request.catchTrials, work)
    : undefined;
  if (catchTerms && !request.isPreparedLater) await blindStrips(lot, catchTerms, work);
  return roundStatus(lot, await sealOnce(lot, { terms, critics, expected, catchTerms }));
}

/** Builds the strips that links and packets will ask for, if the round is still open. */
export async function prepareRound(lot: Lot, id: string, work?: Work): Promise<void> {
  if (!(await takesAnswers(lot, id))) return;
  const { record } = await readRound(lot, id);
  await prepareStrips(lot, record, work, true);
  if (record.catch_round)
    await blindStrips(lot, (await readRound(lot, record.catch_round)).record, work, true);
}

async function prepareStrips(lot: Lot, lineup: Lineup, work?: Work, isCompact?: boolean): Promise<void> {
  const { A, B } = await blindStrips(lot, lineup, work, isCompact);
  // Swapping the sides changes nothing only where the takes look the same, whatever files they are made of.
  if (lineup.before && (await sha256OfFile(A.path)) === (await sha256OfFile(B.path)))
    throw nothingToJudge(lineup.before.name, lineup.after.name);
}

export function nothingToJudge(before: string, after: string): Refusal {
  return new Refusal(
    `"${before}" and "${after}" show the same pictures with the same timing, so critics would have nothing to choose between. Check that the right export was added.`,
  );
}

/** The id of a new round, or of one just like it that is still open. */
function sealOnce(lot: Lot, wanted: Wanted): Promise<string> {
  const { terms, critics, catchTerms } = wanted;
  return lockLot(lot, async (lot) => {
    const open = await findOpen(lot, wanted);
    if (open) return open;
    const catch_round = catchTerms && (await seal(lot, { terms: catchTerms, critics }));
    return seal(lot, { ...wanted, terms: { ...terms, catch_round } });
  });
}

async function findOpen(
  lot: Lot,
  { terms, critics, expected, catchTerms }: Wanted,
): Promise<string | undefined> {
  for (const { record } of await readRounds(lot)) {
    const { id, opened_at: _, expected_commitment: __, seats, catch_round, ...theirs } = record;
    const isSame =
      seats.length === critics &&
      Boolean(catch_round) === Boolean(catchTerms) &&
      // Warnings change as other rounds close, and are no part of what was asked for.
      isDeepStrictEqual({ ...theirs, warnings: terms.warnings }, terms);
    const sealed = isSame && (await takesAnswers(lot, id)) && (await readSeal(id));
    const twin = sealed && catch_round ? (await readRound(lot, catch_round)).record.twin : undefined;
    if (sealed && twin === catchTerms?.twin && isDeepStrictEqual(sealed.expected?.items, expected)) return id;
  }
  return undefined;
}

async function seal(lot: Lot, { terms, critics, expected: items }: Wanted): Promise<string> {
  const [id, expected] = [newId('r'), items && sealList(items)];
  const expected_commitment = expected && listCommitment(id, expected);
  const seats = drawSeats(critics, terms.before !== null);
  await sealRound(lot, id, { ...terms, expected_commitment }, { expected, seats });
  return id;
}
