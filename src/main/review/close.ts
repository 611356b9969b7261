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
import { addFile, extendHistory, type Hashed, type Lot, roundOfEntry, soundEntries } from '../lots/index.ts';
import { resolveMarks } from '../marks/index.ts';
import { roundResults } from '../results/index.ts';
import {
  type FilledSeat,
  firstShowing,
  readPictures,
  readReceived,
  readReveal,
  readRound,
  readSeal,
  revealFile,
  roundStatus,
  type SignedVerdict,
  verdictOf,
} from '../rounds/index.ts';
import { copyIntoLot, liveInvitationTo } from '../seats/index.ts';
import { formatJson, oneAtATime } from '../system/index.ts';
import { entryFor, readClosedRound } from './entry.ts';
import { keepMeasurements } from './measured.ts';
import { receiptsFor, writeReceipts } from './receipts.ts';
import { requireSteps } from './steps.ts';

interface Ending {
  wanted: Reveal['outcome'];
  /** Why the round may close without a step that the studio requires. It is recorded. */
  waive?: string;
  /** A round with no verdict is cancelled even while critics are out. */
  stopWaiting?: boolean;
}

/**
 * Measures the new take, reveals the sides, issues receipts and records the decision. A round with no verdict is
 * cancelled, unless a critic may still send one.
 */
export function closeRound(
  lot: Lot,
  id: string,
  { waive, stopWaiting }: Omit<Ending, 'wanted'> = {},
  work?: Work,
): Promise<RoundResults> {
  return endRound(lot, id, { wanted: 'closed', waive, stopWaiting }, work);
}

/** Ends a round with no ledger entry. Its verdicts are kept, with receipts. */
export function cancelRound(lot: Lot, id: string, work?: Work): Promise<RoundResults> {
  return endRound(lot, id, { wanted: 'cancelled' }, work);
}

async function endRound(lot: Lot, id: string, ending: Ending, work?: Work): Promise<RoundResults> {
  const round = await readRound(lot, id);
  await oneAtATime(id, async () => {
    const seal = await readSeal(id);
    const seats = await fillSeats(id, seal);
    const marks = await resolveMarks(lot, round.record, seats, work);
    const wasCutShort = (await roundStatus(lot, id)).state === 'closing';
    const reveal = (await readReveal(lot, id)) ?? (await revealSides(lot, round, seal, seats, ending, work));
    const { outcome, verdicts } = reveal.record;
    if (outcome !== ending.wanted && verdicts.length > 0 && !wasCutShort) {
      throw new Refusal(`Round ${id} was already ${outcome}. Open a new round to ask again.`);
    }
    // The receipts go last, since they show that a round with no entry has closed.
    await gradeAtClosing(lot, reveal);
    await writeReceipts(lot, round, seats, marks);
    if (round.record.catch_round) await cancelRound(lot, round.record.catch_round, { report: work?.report });
    if (outcome !== 'closed' || !appendsEntry(round.record.kind)) return;
    await extendHistory(lot, async (ledger, entries) => {
      if (entries.some((entry) => roundOfEntry(entry) === id)) return;
      await recordEntry(ledger, entryFor(await readClosedRound(lot, round, reveal), entries));
    });
  });
  return roundResults(lot, id);
}

function fillSeats(round: string, seal: Seal | null): Promise<FilledSeat[]> {
  return Promise.all(
    (seal?.seats ?? []).map(async (seat) => ({ ...seat, received: await readReceived(round, seat.id) })),
  );
}

/** The point of no return: once the reveal is written, the round takes no more verdicts. */
async function revealSides(
  lot: Lot,
  round: Hashed<Round>,
  seal: Seal | null,
  seats: FilledSeat[],
  { wanted, waive, stopWaiting }: Ending,
  work?: Work,
): Promise<Hashed<Reveal>> {
  const { id } = round.record;
  const received = seats.flatMap((seat) => seat.received);
  if (wanted === 'closed') await requireClosable(lot, round, seal, received.length > 0);
  if (wanted === 'closed' && received.length === 0 && !stopWaiting) await refuseIfAwaited(round.record);
  let waiver: Reveal['waiver'];
  if (wanted === 'closed' && received.length > 0 && appendsEntry(round.record.kind)) {
    await keepMeasurements(lot, round.record, work);
    waiver = await requireSteps(lot, round.record, () => signedAsOfNow(lot, round, seats), waive);
  }
  const verdicts: Reveal['verdicts'] = [];
  for (const sent of received) verdicts.push({ id: sent.id, sha256: await copyIntoLot(lot, sent) });
  const reveal: Reveal = {
    format_version: 1,
    round: id,
    outcome: verdicts.length > 0 ? wanted : 'cancelled',
    ended_at: new Date().toISOString(),
    models_apart: true,
    seats: (seal?.seats ?? []).map(({ secret: _, ...seat }) => seat),
    expected: seal?.expected,
    waiver,
    verdicts,
  };
  await addFile(lot, revealFile(id), formatJson(reveal));
  return (await readReveal(lot, id)) as Hashed<Reveal>;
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
    if ((await liveInvitationTo({ round, seat })) ?? (await firstShowing(round, seat))) out++;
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
