import { revealedVerdicts } from '../../review/results.ts';
import { readReveal, readRounds } from '../../review/rounds.ts';
import { notRun } from '../finding.ts';
import type { Verdicts } from '../records/types.ts';
import type { Subject, Supplier } from '../subject.ts';

export default {
  depends: async (subject) => [await lastVerdicts(subject)],
  supply: async (subject) => {
    const verdicts = await lastVerdicts(subject);
    if (!verdicts) return notRun('No round on this take has closed yet.', 'round');
    return verdicts.opinions.length > 0
      ? verdicts
      : notRun('No critic of its last round was independent of the takes.', 'round');
  },
} satisfies Supplier<Verdicts>;

/** An open round is never looked into, so no result can give away its votes. */
async function lastVerdicts({ lot, shelved }: Subject): Promise<Verdicts | null> {
  for (const { record } of (await readRounds(lot)).toReversed()) {
    const { id, after, before, design, seats } = record;
    if (
      record.kind !== 'ab' ||
      after.name !== shelved.name ||
      (await readReveal(lot, id))?.record.outcome !== 'closed'
    )
      continue;
    const opinions = (await revealedVerdicts(lot, id)).verdicts
      .filter(({ counted, receipt }) => counted && receipt.independent)
      .map(({ preferred, answers }) => ({
        isPreferred: preferred === 'after',
        identity: answers.after.identity ?? 'unsure',
      }));
    return {
      round: id,
      seats: seats.length,
      before: before?.name ?? null,
      hadDoodle: design !== null,
      opinions,
    };
  }
  return null;
}
