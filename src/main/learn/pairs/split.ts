// The held-out split. Whole groups go to a side, and a group is all that shared identities join. Pure.
import type { SplitChoice } from '../../../common/learn/pairs.ts';
import { sha256 } from '../../system/hash.ts';
import type { Placing } from './types.ts';

/** A place for each row, which is given as one of its identities. Each list in `links` belongs together. */
export function placeRows(rows: string[], links: string[][], choice: SplitChoice): Placing[] {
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
