import type { Round } from '../../../common/formats/round.ts';
import { countPasses } from '../../../common/review/index.ts';
import type { Lot } from '../../lots/index.ts';
import { revealedVerdicts } from '../../results/index.ts';
import { readReveal, readRounds } from '../../rounds/index.ts';
import type { PanelCount, PanelCounts } from '../specimen.ts';
import type { Subject, Supplier } from '../subject.ts';

export default {
  depends: async (subject) => [await lastRounds(subject)],
  supply: lastRounds,
} satisfies Supplier<PanelCounts>;

/** An open round is never looked into, so no result can give away its votes. */
async function lastRounds({ lot, shelved }: Subject): Promise<PanelCounts> {
  const last: PanelCounts = {};
  for (const { record } of (await readRounds(lot)).toReversed()) {
    if (record.after.name !== shelved.name || last[record.kind]) continue;
    if ((await readReveal(lot, record.id))?.record.outcome === 'closed')
      last[record.kind] = await panelOf(lot, record);
  }
  return last;
}

async function panelOf(lot: Lot, { id, kind, before, design }: Round): Promise<PanelCount> {
  const { verdicts, deciding_seats } = await revealedVerdicts(lot, id);
  const independents = verdicts.filter(({ counted, receipt }) => counted && receipt.independent);
  return {
    round: id,
    kind,
    seats: deciding_seats,
    before: before?.name ?? null,
    hadDoodle: design !== null,
    ...countPasses(kind, verdicts),
    sameCharacter: independents.filter(({ answers }) => answers.after.identity === 'yes').length,
  };
}
