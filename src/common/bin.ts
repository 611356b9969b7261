// What has been removed or replaced. `bin list --json` prints the same items.
import type { Removable } from './formats/removal.ts';

export interface BinItem {
  id: string;
  what: Removable;
  name: string;
  /** The path that its lot has, or had. Null for what the studio keeps for every lot. */
  lot: string | null;
  removed_at: string;
  /** The record cites it, so it is only hidden, and emptying the bin leaves it. */
  is_kept: boolean;
}

const KINDS: Record<Removable, string> = {
  lot: 'lot',
  take: 'take',
  footage: 'footage',
  masks: 'masks of',
  doodle: 'doodle',
  soundtrack: 'soundtrack',
  references: 'real doodles of',
  classifier: 'classifier',
};

/** Such as: the take "v2". */
export function describeBinItem({ what, name }: Pick<BinItem, 'what' | 'name'>): string {
  return `the ${KINDS[what]}${name && ` "${name}"`}`;
}

export function describeRemoval(item: BinItem): string {
  return item.is_kept
    ? `Hid ${describeBinItem(item)}. The lot's record depends on it, so it is kept for good.`
    : `Moved ${describeBinItem(item)} to the bin.`;
}
