// Verdicts that came after their round had ended. They are kept as sent, and never counted.

import type { Reveal } from '../../common/formats/reveal.ts';
import type { Round } from '../../common/formats/round.ts';
import type { Verdict } from '../../common/formats/verdict.ts';
import { type LateVerdict, MAX_VERDICTS_PER_SEAT } from '../../common/review/index.ts';
import { addFile, type Lot, namesIn, readRecord } from '../lots/index.ts';
import { sha256 } from '../system/index.ts';
import { repliesOf } from './questions.ts';
import { checkVerdict, REVIEWS } from './records.ts';
import { unblind } from './tally.ts';

const LATE = `${REVIEWS}/late`;

/** Resolves to null where the seat has sent as many as are kept. */
export async function keepLateVerdict(
  lot: Lot,
  { round, seat }: Verdict,
  bytes: Buffer,
): Promise<{ id: string; isNew: boolean } | null> {
  const prefix = `${round}-${seat}-late-`;
  const id = prefix + sha256(bytes).slice(0, 12);
  const others = (await namesIn(lot, LATE)).filter(
    (name) => name.startsWith(prefix) && name !== `${id}.json`,
  );
  if (others.length >= MAX_VERDICTS_PER_SEAT) return null;
  return { id, isNew: await addFile(lot, `${LATE}/${id}.json`, bytes) };
}

export async function readLateVerdicts(lot: Lot, round: Round, { seats }: Reveal): Promise<LateVerdict[]> {
  const late: LateVerdict[] = [];
  for (const name of (await namesIn(lot, LATE)).filter((each) => each.startsWith(`${round.id}-`))) {
    const file = `${LATE}/${name}`;
    const verdict = (await readRecord(lot, file, checkVerdict))?.record;
    const seat = seats.find(({ id }) => id === verdict?.seat);
    if (!verdict || !seat) continue;
    const sided = { verdict, receipt: seat };
    const id = name.replace(/\.json$/, '');
    late.push({
      id,
      file,
      verdict,
      after_side: seat.after_side,
      ...unblind(sided),
      replies: repliesOf(round, sided),
    });
  }
  return late;
}
