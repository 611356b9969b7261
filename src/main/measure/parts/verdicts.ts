import type { Round } from '../../../common/formats/round.ts';
import { countPasses } from '../../../common/review/replies.ts';
import type { Lot } from '../../lots/lot.ts';
import { revealedVerdicts } from '../../review/outcome/results.ts';
import { readReveal, readRounds } from '../../review/rounds.ts';
import type { Panel, Verdicts } from '../records/types.ts';
import type { Subject, Supplier } from '../subject.ts';

export default {
  depends: async (subject) => [await lastRounds(subject)],
  supply: lastRounds,
} satisfies Supplier<Verdicts>;

/** An open round is never looked into, so no result can give away its votes. */
async function lastRounds({ lot, shelved }: Subject): Promise<Verdicts> {
  const last: Verdicts = {};
  for (const { record } of (await readRounds(lot)).toReversed()) {
    if (record.after.name !== shelved.name || last[record.kind]) continue;
    if ((await readReveal(lot, record.id))?.record.outcome === 'closed')
      last[record.kind] = await panelOf(lot, record);
  }
  return last;
}

async function panelOf(lot: Lot, { id, kind, before, design }: Round): Promise<Panel> {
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
