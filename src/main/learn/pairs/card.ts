// The data card: what was found, what became of it, and what a reader should beware of. Pure.

import type { CriticCounts, DataCard, Reason, Tally } from '../../../common/formats/data-card.ts';
import type { PreferencePair } from '../../../common/formats/preference-pair.ts';
import { REASON_WORDS, type SplitChoice } from '../../../common/learn/pairs.ts';
import { countVotes } from '../../../common/review/explain.ts';
import { sum } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import type { Rows } from './assemble.ts';
import type { Harvest, Omission } from './types.ts';

export function cardOf(harvests: Harvest[], rows: Rows, { seed, heldOutPercent }: SplitChoice): DataCard {
  const groups = new Set(rows.episodes.map(({ group }) => group)).size;
  const withTerms = (terms: string): number =>
    rows.warm_start.filter(({ rights }) => rights.terms === terms).length;
  const card: Omit<DataCard, 'warnings'> = {
    format_version: 1,
    lots: harvests.length,
    episodes: tallyOf('episodes', rows, sum(harvests.map(({ found }) => found.entries))),
    pairs: tallyOf('pairs', rows, sum(harvests.map(({ found }) => found.verdicts))),
    warm_start: tallyOf('warm_start', rows, rows.episodes.length),
    critics: { human: criticCounts(rows.pairs, 'human'), model: criticCounts(rows.pairs, 'model') },
    split: { seed, held_out_percent: heldOutPercent, groups, is_possible: groups > 1 },
    warm_start_rights: {
      stated: withTerms('stated'),
      non_commercial: withTerms('non_commercial'),
      unknown: withTerms('unknown'),
    },
    unknown_signers: [...new Set(harvests.flatMap(({ unknownSigners }) => unknownSigners))].sort(),
    faults: harvests.flatMap(({ lot, faults }) => [
      ...new Map(faults.map((fault) => [fault.message, { lot, ...fault }])).values(),
    ]),
  };
  return { ...card, warnings: warningsOf(card, rows) };
}

function tallyOf(set: Omission['set'], rows: Rows, found: number): Tally {
  const omitted = rows.omissions.filter((each) => each.set === set && each.count > 0);
  const byReason = Map.groupBy(omitted, ({ reason }) => reason);
  const on = (side: string): number => sum(rows[set].map(({ split }) => Number(split === side)));
  return {
    found,
    exported: rows[set].length,
    train: on('train'),
    held_out: on('held_out'),
    left_out: (Object.keys(REASON_WORDS) as Reason[]).flatMap((reason) => {
      const theirs = byReason.get(reason);
      if (!theirs) return [];
      return {
        reason,
        count: sum(theirs.map(({ count }) => count)),
        lots: [...new Set(theirs.map(({ lot }) => lot))],
      };
    }),
  };
}

function criticCounts(all: PreferencePair[], kind: 'human' | 'model'): CriticCounts {
  const pairs = all.filter(({ critic }) => critic.kind === kind);
  return {
    critics: new Set(pairs.map(({ critic }) => critic.pseudonym)).size,
    pairs: pairs.length,
    ...countVotes(pairs),
    flagged: pairs.filter(({ critic }) => critic.failed_a_catch_trial).length,
  };
}

/** Training on these alone would reward what a guard or another constraint stopped. */
function fooled({ episodes, pairs }: Rows): number {
  const rejected = new Set(
    episodes.flatMap(({ id, decision }) => (decision.status === 'rejected' ? id : [])),
  );
  return pairs.filter(({ episode, preferred }) => preferred === 'after' && rejected.has(episode)).length;
}

function warningsOf(card: Omit<DataCard, 'warnings'>, rows: Rows): string[] {
  const { episodes, warm_start } = rows;
  const { critics, pairs, warm_start_rights: rights } = card;
  const isReported = ({ provenance }: Rows['episodes'][number]): boolean => provenance === 'reported';
  const unhashed = episodes.filter(({ next_state }) =>
    next_state.artifacts.some(({ hashed }) => hashed !== 'when_recorded'),
  );
  const counts: [count: number, unit: string, words: string][] = [
    [rights.non_commercial, 'warm-start episode', 'The footage is for non-commercial use only in'],
    [rights.unknown, 'warm-start episode', "The footage's rights are unknown in"],
    [warm_start.filter(isReported).length, 'warm-start episode', 'No receipt backs the acceptance of'],
    [episodes.filter(isReported).length, 'episode', "Only the ledger's word stands behind"],
    [fooled(rows), 'pair', 'A take that was rejected is still the preferred one in'],
    [unhashed.length, 'episode', 'The ledger gave no hash for the new take of'],
    [
      critics.human.flagged + critics.model.flagged,
      'pair',
      'A critic who failed a catch trial is flagged in',
    ],
  ];
  const isOneSided = card.split.is_possible && pairs.exported > 0 && pairs.train * pairs.held_out === 0;
  return [
    ...counts.flatMap(([count, unit, words]) => (count > 0 ? `${words} ${counted(count, unit)}.` : [])),
    ...(isOneSided ? ['Every preference pair is on one side of the split.'] : []),
    ...card.unknown_signers.map(
      (key) => `If you trust the studio whose key is ${key}, add that to trusted_keys in sweatbox.json.`,
    ),
  ];
}
