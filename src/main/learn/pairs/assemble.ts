// From what each lot yielded to the rows of an export. Pure.
import type { Reason } from '../../../common/formats/data-card.ts';
import type { Episode } from '../../../common/formats/episode.ts';
import type { PreferencePair } from '../../../common/formats/preference-pair.ts';
import type { SplitChoice } from '../../../common/learn/pairs.ts';
import { placeRows } from './split.ts';
import type { Candidate, DraftPair, Harvest, Omission, Placing } from './types.ts';

export interface Rows {
  episodes: Episode[];
  pairs: PreferencePair[];
  warm_start: Episode[];
  omissions: (Omission & { lot: string })[];
}

export function assemble(harvests: Harvest[], choice: SplitChoice): Rows {
  const omissions = harvests.flatMap(({ lot, omissions: own }) => own.map((each) => ({ ...each, lot })));
  const rows: Rows = { episodes: [], pairs: [], warm_start: [], omissions };
  const kept = withoutCopies(harvests, omissions);
  const overturned = new Set(harvests.flatMap((harvest) => harvest.overturned));
  const criticOf = underPseudonyms(new Set(harvests.flatMap(({ guessers }) => guessers)));
  const placings = placeRows(
    kept.map(({ key }) => `entry:${key}`),
    harvests.flatMap(({ links }) => links),
    choice,
  );
  for (const [index, { key, episode: draft, pairs }] of kept.entries()) {
    const { id, lot } = draft;
    const placing = placings[index] as Placing;
    const episode = {
      ...draft,
      decision: { ...draft.decision, overturned: overturned.has(key) },
      ...placing,
    };
    rows.episodes.push(episode);
    for (const pair of pairs)
      rows.pairs.push({ format_version: 1, ...pair, critic: criticOf(pair), episode: id, lot, ...placing });
    const reason = whyNoWarmStart(episode);
    if (reason) omissions.push({ set: 'warm_start', reason, count: 1, lot });
    else rows.warm_start.push(episode);
  }
  return rows;
}

/** Of an entry's copies, the first whose receipts are trusted. */
function withoutCopies(harvests: Harvest[], omissions: Rows['omissions']): Candidate[] {
  const candidates = harvests.flatMap((harvest) => harvest.candidates);
  return [...Map.groupBy(candidates, ({ key }) => key).values()].map((copies) => {
    const best = copies.find(({ episode }) => episode.provenance === 'verified') ?? (copies[0] as Candidate);
    for (const { episode, pairs } of copies.filter((copy) => copy !== best)) {
      const copy = { reason: 'duplicate', lot: episode.lot } as const;
      omissions.push({ ...copy, set: 'episodes', count: 1 }, { ...copy, set: 'pairs', count: pairs.length });
    }
    return best;
  });
}

/** Numbered as they appear. A hash of a name would give way to anyone with the class list. */
function underPseudonyms(guessers: Set<string>): (pair: DraftPair) => PreferencePair['critic'] {
  const numbers = { human: new Map<string, number>(), model: new Map<string, number>() };
  return ({ critic: { person, kind, catch_trial } }) => {
    const number = numbers[kind].get(person) ?? numbers[kind].size + 1;
    numbers[kind].set(person, number);
    return { pseudonym: `${kind}-${number}`, kind, catch_trial, failed_a_catch_trial: guessers.has(person) };
  };
}

function whyNoWarmStart({ decision, provenance }: Episode): Reason | null {
  if (decision.status !== 'accepted') return 'not_accepted';
  if (!decision.train_eligible) return 'not_offered';
  if (decision.overturned) return 'overturned';
  return provenance === 'unknown_signer' ? 'unknown_signer' : null;
}
