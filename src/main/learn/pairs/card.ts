// The data card: what was found, what became of it, and what a reader should beware of. Pure.
import type { CriticCounts, DataCard, Reason, Tally } from '../../../common/formats/data-card.ts';
import type { PreferencePair } from '../../../common/formats/preference-pair.ts';
import {
  describeCritics,
  describeSplit,
  describeTally,
  REASON_WORDS,
  SETS,
  type SplitChoice,
} from '../../../common/learn/index.ts';
import { countVotes } from '../../../common/review/index.ts';
import { sum } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import type { Rows } from './assemble.ts';
import type { LotRows, Omission } from './types.ts';

const ABOUT = `| File | A line is | Schema |
| --- | --- | --- |
| episodes.jsonl | a state, one repair action and the next state | episode.schema.json |
| pairs-human.jsonl, pairs-model.jsonl | one critic's blind choice between two takes | preference-pair.schema.json |
| warm-start.jsonl | an episode that was accepted and offered for training | episode.schema.json |

card.json has these counts for a program. Pictures are named by hash, and stay in their lots.`;

const LIMITS = `- Nothing here is a reward, and nothing was trained on it. What was not found out is "unknown" or null.
- Only the warm start was offered for training by those who opened its rounds.
- Rights are what each lot says of its footage. Nobody has checked them.
- A receipt shows which studio vouches for a verdict. It cannot show who the critic was, or that they looked.
- Critics have pseudonyms, but their notes are as they typed them.
- Footage or drawings that were encoded again under another name, with another doodle, may be on both sides.`;

export function cardOf(lots: LotRows[], rows: Rows, { seed, heldOutPercent }: SplitChoice): DataCard {
  const groups = new Set([...rows.episodes, ...rows.pairs].map(({ group }) => group)).size;
  const withTerms = (terms: string): number =>
    rows.warm_start.filter(({ rights }) => rights.terms === terms).length;
  const card: Omit<DataCard, 'warnings'> = {
    format_version: 1,
    lots: lots.length,
    episodes: tallyOf('episodes', rows, sum(lots.map(({ found }) => found.entries))),
    pairs: tallyOf('pairs', rows, sum(lots.map(({ found }) => found.verdicts))),
    warm_start: tallyOf('warm_start', rows, rows.episodes.length),
    critics: { human: criticCounts(rows.pairs, 'human'), model: criticCounts(rows.pairs, 'model') },
    split: { seed, held_out_percent: heldOutPercent, groups, is_possible: groups > 1 },
    warm_start_rights: {
      stated: withTerms('stated'),
      non_commercial: withTerms('non_commercial'),
      unknown: withTerms('unknown'),
    },
    unknown_signers: [...new Set(lots.flatMap(({ unknownSigners }) => unknownSigners))].sort(),
    faults: lots.flatMap(({ lot, faults }) => [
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
  return pairs.filter(({ episode, preferred }) => preferred === 'after' && rejected.has(episode ?? ''))
    .length;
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
    [
      rows.pairs.filter(({ rights_terms = 'stated' }) => rights_terms !== 'stated').length,
      'pair',
      "The footage's rights are unknown or non-commercial in a ranking's",
    ],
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
      (key) => `If you trust the studio whose key is ${key}, add it to the trusted studios under Settings.`,
    ),
  ];
}

/** The data card for a person, as Markdown. */
export function cardText(card: DataCard): string {
  const sets = SETS.flatMap((set) => {
    const tally = card[set.id];
    const rows = tally.left_out.map(
      ({ reason, count, lots }) => `| ${REASON_WORDS[reason]} | ${count} | ${plain(lots.join(', '))} |`,
    );
    const sides = card.split.is_possible
      ? `: ${tally.train} to train on, and ${tally.held_out} held out`
      : '';
    return [
      `## ${set.title}`,
      `${describeTally(set, tally)}${sides}.`,
      set.id === 'pairs' && bullets(Object.entries(card.critics).map((each) => describeCritics(...each))),
      rows.length > 0 && ['| Left out | Count | Lots |', '| --- | --- | --- |', ...rows].join('\n'),
    ];
  });
  const faults = card.faults.map(({ lot, message }) => plain(`${lot}: ${message}`));
  const parts = [
    '# Data card',
    `Sweatbox made this from the ledgers of ${counted(card.lots, 'lot')}.`,
    ABOUT,
    ...sets,
    '## The split',
    `${describeSplit(card)} The seed was ${plain(card.split.seed)}, and ${card.split.held_out_percent}% was asked for.`,
    faults.length > 0 && `## Faults\n\n${bullets(faults)}`,
    card.warnings.length > 0 && `## Warnings\n\n${bullets(card.warnings)}`,
    `## Limits\n\n${LIMITS}`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

/** Users' text stays text. */
function plain(text: string): string {
  return text.replace(/[\\`*_[\]<>|&#~]/g, '\\$&').replace(/\p{Cc}/gu, ' ');
}
