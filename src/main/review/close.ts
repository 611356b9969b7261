// Ending a round. Each step can be run again, so after a crash the same command finishes the job.

import type { ReceivedVerdict } from '../../common/formats/intake.ts';
import type { Reveal } from '../../common/formats/reveal.ts';
import type { Round } from '../../common/formats/round.ts';
import type { Seal } from '../../common/formats/seal.ts';
import { Refusal } from '../../common/refusal.ts';
import { appendsEntry, type RoundResults } from '../../common/review/index.ts';
import { counted } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import { gradeAtClosing } from '../grading/index.ts';
import { recordEntry } from '../ledger/index.ts';
import { extendHistory, type Hashed, type Lot, roundOfEntry, soundEntries } from '../lots/index.ts';
import { resolveMarks } from '../marks/index.ts';
import { roundResults } from '../results/index.ts';
import {
  describeCopy,
  type FilledSeat,
  firstShownAt,
  holderOf,
  lockRound,
  readPictures,
  readReceived,
  readRound,
  readSeal,
  revealOnce,
  type SignedVerdict,
  verdictOf,
} from '../rounds/index.ts';
import { copyIntoLot, liveInvitationTo } from '../seats/index.ts';
import { entryFor } from './entry.ts';
import { keepMeasurements } from './measured.ts';
import { receiptsFor, writeReceipts } from './receipts.ts';
import { requireSteps } from './steps.ts';

interface Ending {
  move: 'close' | 'cancel';
  /** Why the round may close without a step that the studio requires. It is recorded. */
  waive?: string;
  /** A round with no verdict is cancelled even while critics are out. */
  stopWaiting?: boolean;
}

/**
 * Measures the new take, reveals the sides, issues receipts and records the decision. A round with no verdict is
 * cancelled, unless a critic may still send one.
 */
export async function closeRound(
  lot: Lot,
  id: string,
  { waive, stopWaiting }: Omit<Ending, 'move'> = {},
  work?: Work,
): Promise<RoundResults> {
  await finishRound(lot, ownRound(id), { move: 'close', waive, stopWaiting }, work);
  return roundResults(lot, id);
}

/** Ends a round with no ledger entry. Its verdicts are kept, with receipts. */
export async function cancelRound(lot: Lot, id: string, work?: Work): Promise<RoundResults> {
  await finishRound(lot, ownRound(id), { move: 'cancel' }, work);
  return roundResults(lot, id);
}

function ownRound(id: string): string {
  if (holderOf({ round: id, seat: '' }).round === id) return id;
  throw new Refusal(`${id} is one pair of a ranking, and ends with it.`);
}

export function finishRound(given: Lot, id: string, ending: Ending, work?: Work): Promise<void> {
  return lockRound(given, id, async (lot) => {
    const round = await readRound(lot, id);
    const { kind, catch_round } = round.record;
    const seal = await readSeal(id);
    const seats = await Promise.all(
      (seal?.seats ?? []).map(async (seat) => ({ ...seat, received: await readReceived(id, seat.id) })),
    );
    const marks = await resolveMarks(lot, round.record, seats, work);
    const reveal = await revealOnce(lot, id, ending.move, () =>
      prepareReveal(lot, round, seal, seats, ending, work),
    );
    // The receipts go last, since they show that a round with no entry has closed.
    await gradeAtClosing(lot, reveal);
    await writeReceipts(lot, round, seats, marks);
    if (catch_round) await finishRound(lot, catch_round, { move: 'cancel' }, { report: work?.report });
    if (reveal.record.outcome !== 'closed' || !appendsEntry(kind)) return;
    await extendHistory(lot, async (ledger, entries, lot) => {
      if (!entries.some((entry) => roundOfEntry(entry) === id))
        await recordEntry(ledger, await entryFor(lot, id, entries));
    });
  });
}

/** Refuses a round that cannot end as asked, and brings its measurements and verdicts into the lot. */
async function prepareReveal(
  lot: Lot,
  round: Hashed<Round>,
  seal: Seal | null,
  seats: FilledSeat[],
  { move, waive, stopWaiting }: Ending,
  work?: Work,
): Promise<Reveal> {
  const { id } = round.record;
  // Ending a copy would tell the sides of a round that still takes verdicts.
  const copy = describeCopy(lot, id, seal);
  if (copy) throw new Refusal(copy);
  const received = seats.flatMap((seat) => seat.received);
  if (move === 'close') await requireClosable(lot, round, seal, received.length > 0);
  if (move === 'close' && received.length === 0 && !stopWaiting) await refuseIfAwaited(round.record);
  let waiver: Reveal['waiver'];
  if (move === 'close' && received.length > 0 && appendsEntry(round.record.kind)) {
    await keepMeasurements(lot, round.record, work);
    waiver = await requireSteps(lot, round.record, () => signedAsOfNow(lot, round, seats), waive);
  }
  const verdicts: Reveal['verdicts'] = [];
  for (const sent of received) verdicts.push({ id: sent.id, sha256: await copyIntoLot(lot, sent) });
  return {
    format_version: 1,
    round: id,
    outcome: move === 'close' && verdicts.length > 0 ? 'closed' : 'cancelled',
    ended_at: new Date().toISOString(),
    models_apart: true,
    seats: (seal?.seats ?? []).map(({ secret: _, ...seat }) => seat),
    expected: seal?.expected,
    waiver,
    verdicts,
  };
}

async function requireClosable(
  lot: Lot,
  round: Hashed<Round>,
  seal: Seal | null,
  hasVerdicts: boolean,
): Promise<void> {
  if (!seal) {
    throw new Refusal(
      `Round ${round.record.id} was opened on another machine, which keeps its sides. Close it there, or cancel it.`,
    );
  }
  if (!hasVerdicts) return;
  if (seal.round_sha256 !== round.sha256) {
    throw new Refusal(`${round.file} has changed since it was opened. Restore it, or cancel the round.`);
  }
  await readPictures(lot, round.record);
  await soundEntries(lot);
}

/** A critic is out from when they are invited, or a seat's own link is first watched. */
async function refuseIfAwaited({ id: round, seats }: Round): Promise<void> {
  let out = 0;
  for (const { id: seat } of seats)
    if ((await liveInvitationTo({ round, seat })) ?? (await firstShownAt(round, seat))) out++;
  if (out === 0) return;
  throw new Refusal(
    `Round ${round} has no verdict yet, and ${counted(out, 'critic')} may still send one. Wait for a verdict, or cancel the round.`,
  );
}

/** The verdicts with the receipts that closing now would give them. */
async function signedAsOfNow(lot: Lot, round: Hashed<Round>, seats: FilledSeat[]): Promise<SignedVerdict[]> {
  const received = new Map(seats.flatMap((seat) => seat.received).map((sent) => [sent.id, sent]));
  const receipts = await receiptsFor(lot, round, seats, new Map());
  return receipts.map((receipt) => ({
    receipt,
    verdict: verdictOf(received.get(receipt.verdict) as ReceivedVerdict),
  }));
}
