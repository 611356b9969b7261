// From what each lot yielded to the rows of an export. Pure.
import type { Reason } from '../../../common/formats/data-card.ts';
import type { Episode } from '../../../common/formats/episode.ts';
import type { PreferencePair } from '../../../common/formats/preference-pair.ts';
import type { SplitChoice } from '../../../common/learn/index.ts';
import { sha256 } from '../../system/index.ts';
import type { DraftEpisode, DraftPair, DraftRanking, LotRows, Omission, RowSplit } from './types.ts';

export interface Rows {
  episodes: Episode[];
  pairs: PreferencePair[];
  warm_start: Episode[];
  omissions: (Omission & { lot: string })[];
}

export function assemble(lots: LotRows[], choice: SplitChoice): Rows {
  const omissions = lots.flatMap(({ lot, omissions: own }) => own.map((each) => ({ ...each, lot })));
  const rows: Rows = { episodes: [], pairs: [], warm_start: [], omissions };
  const kept = withoutCopies(lots, omissions);
  const rankings = withoutCopiedRankings(lots, omissions);
  const overturned = new Set(lots.flatMap(({ overturned }) => overturned));
  const criticOf = underPseudonyms(new Set(lots.flatMap(({ guessers }) => guessers)));
  const splits = splitRows(
    [...kept.map(({ key }) => `entry:${key}`), ...rankings.map(({ key }) => key)],
    lots.flatMap(({ links }) => links),
    choice,
  );
  for (const [index, { key, episode: draft, pairs }] of kept.entries()) {
    const { id, lot } = draft;
    const split = splits[index] as RowSplit;
    const episode = {
      ...draft,
      decision: { ...draft.decision, overturned: overturned.has(key) },
      ...split,
    };
    rows.episodes.push(episode);
    for (const pair of pairs)
      rows.pairs.push({ format_version: 1, ...pair, critic: criticOf(pair), episode: id, lot, ...split });
    const reason = whyNoWarmStart(episode);
    if (reason) omissions.push({ set: 'warm_start', reason, count: 1, lot });
    else rows.warm_start.push(episode);
  }
  for (const [index, { lot, pairs }] of rankings.entries()) {
    const split = splits[kept.length + index] as RowSplit;
    for (const pair of pairs)
      rows.pairs.push({ format_version: 1, ...pair, critic: criticOf(pair), episode: null, lot, ...split });
  }
  return rows;
}

function withoutCopiedRankings(lots: LotRows[], omissions: Rows['omissions']): DraftRanking[] {
  const all = lots.flatMap(({ rankings }) => rankings);
  return [...Map.groupBy(all, ({ key }) => key).values()].map(([first, ...copies]) => {
    for (const { lot, pairs } of copies)
      omissions.push({ set: 'pairs', reason: 'duplicate', lot, count: pairs.length });
    return first as DraftRanking;
  });
}

/** Of an entry's copies, the first whose receipts are trusted. */
function withoutCopies(lots: LotRows[], omissions: Rows['omissions']): DraftEpisode[] {
  const candidates = lots.flatMap((lot) => lot.candidates);
  return [...Map.groupBy(candidates, ({ key }) => key).values()].map((copies) => {
    const best =
      copies.find(({ episode }) => episode.provenance === 'verified') ?? (copies[0] as DraftEpisode);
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

/** A side of the split for each row, which is given as one of its identities. Each list in `links` belongs together. */
export function splitRows(rows: string[], links: string[][], choice: SplitChoice): RowSplit[] {
  const groupOf = joined(links);
  const groups = rows.map((row) => sha256(groupOf(row)).slice(0, 16));
  const sizes = [...Map.groupBy(groups, String)].map(([group, { length }]) => ({ group, size: length }));
  if (sizes.length < 2) return groups.map((group) => ({ split: 'unsplit', group }));
  const held = holdOut(sizes, (rows.length * choice.heldOutPercent) / 100, choice.seed);
  return groups.map((group) => ({ split: held.has(group) ? 'held_out' : 'train', group }));
}

/** Takes each group, in the seed's order, that brings the count nearer to `wanted`. Neither side is left empty. */
function holdOut(groups: { group: string; size: number }[], wanted: number, seed: string): Set<string> {
  const shuffled = groups
    .map((each) => ({ ...each, draw: sha256(`${seed}:${each.group}`) }))
    .sort((a, b) => (a.draw < b.draw ? -1 : 1));
  const held = new Set<string>();
  let count = 0;
  for (const { group, size } of shuffled) {
    if (count + size / 2 >= wanted || held.size === groups.length - 1) continue;
    held.add(group);
    count += size;
  }
  const smallest = shuffled.reduce((least, each) => (each.size < least.size ? each : least));
  return held.size > 0 ? held : new Set([smallest.group]);
}

/** Union-find. A group goes by its least identity, so the order of the lots does not matter. */
function joined(links: string[][]): (identity: string) => string {
  const parents = new Map<string, string>();
  const rootOf = (identity: string): string => {
    let at = identity;
    for (let parent = parents.get(at); parent !== undefined; parent = parents.get(at)) {
      const above = parents.get(parent) ?? parent;
      parents.set(at, above);
      at = above;
    }
    return at;
  };
  for (const linked of links) {
    for (const identity of linked) {
      const [a, b] = [rootOf(linked[0] as string), rootOf(identity)];
      if (a < b) parents.set(b, a);
      else if (b < a) parents.set(a, b);
    }
  }
  return rootOf;
}
