// Ending a round. Each step can be run again, so after a crash the same command finishes the job.
import type { RoundResults } from '../../common/api.ts';
import type { Reveal } from '../../common/formats/reveal.ts';
import type { Round } from '../../common/formats/round.ts';
import type { Seal } from '../../common/formats/seal.ts';
import { appendsEntry } from '../../common/kinds.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { recordEntry } from '../ledger/index.ts';
import { roundOfEntry } from '../lots/citation.ts';
import { extendHistory, soundEntries } from '../lots/history.ts';
import { type Hashed, type Lot, lotFile } from '../lots/lot.ts';
import { findTake } from '../lots/takes.ts';
import { oneAtATime } from '../lots/turns.ts';
import { writeOnce } from '../system/durable.ts';
import { formatJson } from '../system/json.ts';
import { readClosedRound } from './closed-round.ts';
import { entryFor } from './entry.ts';
import { judgeFreshness } from './freshness.ts';
import { copyIntoLot } from './intake.ts';
import { markAtClosing } from './marking/sheets.ts';
import { keepPinFiles, type ResolvedMarks, resolveMarks } from './marks/resolve.ts';
import { keepMeasurements } from './measured.ts';
import { type FilledSeat, issueReceipts } from './receipts.ts';
import { roundResults } from './results.ts';
import { readReveal, readRound, receiptFile, revealFile } from './rounds.ts';
import { readPictures } from './subjects.ts';
import { readIntakes, readSeal } from './vault.ts';

/** Measures the new take, reveals the sides, issues receipts and records the decision. A round with no verdict is cancelled. */
export function closeRound(lot: Lot, id: string, work?: Work): Promise<RoundResults> {
  return endRound(lot, id, 'closed', work);
}

/** Ends a round with no ledger entry. Its verdicts are kept, with receipts. */
export function cancelRound(lot: Lot, id: string, work?: Work): Promise<RoundResults> {
  return endRound(lot, id, 'cancelled', work);
}

async function endRound(lot: Lot, id: string, wanted: Reveal['outcome'], work?: Work): Promise<RoundResults> {
  const round = await readRound(lot, id);
  await oneAtATime(id, async () => {
    const seal = await readSeal(id);
    const seats = await fillSeats(id, seal);
    const marks = await resolveMarks(lot, round.record, seats, work);
    const reveal = (await readReveal(lot, id)) ?? (await revealSides(lot, round, seal, seats, wanted, work));
    const { outcome, verdicts } = reveal.record;
    if (outcome !== wanted && verdicts.length > 0) {
      throw new Refusal(`Round ${id} was already ${outcome}. Open a new round to ask again.`);
    }
    // The receipts go last, since they show that a round with no entry has closed.
    await markAtClosing(lot, reveal);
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
    (seal?.seats ?? []).map(async (seat) => ({ ...seat, intakes: await readIntakes(round, seat.id) })),
  );
}

/** The point of no return: once the reveal is written, the round takes no more verdicts. */
async function revealSides(
  lot: Lot,
  round: Hashed<Round>,
  seal: Seal | null,
  seats: FilledSeat[],
  wanted: Reveal['outcome'],
  work?: Work,
): Promise<Hashed<Reveal>> {
  const { id } = round.record;
  const intakes = seats.flatMap((seat) => seat.intakes);
  if (wanted === 'closed') await requireClosable(lot, round, seal, intakes.length > 0);
  if (wanted === 'closed' && intakes.length > 0 && appendsEntry(round.record.kind))
    await keepMeasurements(lot, round.record, work);
  const verdicts: Reveal['verdicts'] = [];
  for (const intake of intakes) verdicts.push({ id: intake.id, sha256: await copyIntoLot(lot, intake) });
  const reveal: Reveal = {
    format_version: 1,
    round: id,
    outcome: verdicts.length > 0 ? wanted : 'cancelled',
    ended_at: new Date().toISOString(),
    seats: (seal?.seats ?? []).map(({ secret: _, ...seat }) => seat),
    expected: seal?.expected,
    verdicts,
  };
  await writeOnce(await lotFile(lot, revealFile(id)), formatJson(reveal));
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

async function writeReceipts(
  lot: Lot,
  round: Hashed<Round>,
  seats: FilledSeat[],
  marks: ResolvedMarks,
): Promise<void> {
  await keepPinFiles(lot, marks);
  const { before, after } = round.record;
  const takes = await Promise.all([before, after].map((pin) => pin && findTake(lot, pin.name)));
  const authors = takes.flatMap((take) => take?.record.author ?? []);
  const freshness = await judgeFreshness(lot, round.record.id, seats);
  for (const receipt of await issueReceipts(round, authors, seats, marks.byVerdict, freshness)) {
    await writeOnce(await lotFile(lot, receiptFile(receipt.verdict)), formatJson(receipt));
  }
}
