// The receipts of a round that is ending, from what the lot knows of its authors and critics.
import type { Receipt } from '../../../common/formats/receipt.ts';
import type { Round } from '../../../common/formats/round.ts';
import { type Hashed, type Lot, lotFile } from '../../lots/lot.ts';
import { findTake } from '../../lots/takes/takes.ts';
import { writeOnce } from '../../system/durable.ts';
import { formatJson } from '../../system/json.ts';
import { keepPinFiles, type ResolvedMarks } from '../marks/resolve.ts';
import { receiptFile } from '../rounds.ts';
import { judgeFreshness } from './freshness.ts';
import { type FilledSeat, issueReceipts } from './receipts.ts';

export async function writeReceipts(
  lot: Lot,
  round: Hashed<Round>,
  seats: FilledSeat[],
  marks: ResolvedMarks,
): Promise<void> {
  await keepPinFiles(lot, marks);
  for (const receipt of await receiptsFor(lot, round, seats, marks.byVerdict)) {
    await writeOnce(await lotFile(lot, receiptFile(receipt.verdict)), formatJson(receipt));
  }
}

export async function receiptsFor(
  lot: Lot,
  round: Hashed<Round>,
  seats: FilledSeat[],
  marks: ResolvedMarks['byVerdict'],
): Promise<Receipt[]> {
  const { before, after } = round.record;
  const takes = await Promise.all([before, after].map((pin) => pin && findTake(lot, pin.name)));
  const authors = takes.flatMap((take) => take?.record.author ?? []);
  const freshness = await judgeFreshness(lot, round.record.id, seats);
  return issueReceipts(round, authors, seats, marks, freshness);
}
