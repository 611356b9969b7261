// What every family of public lots is read into.
import type { Rate } from '../../../common/rate.ts';

export interface OfferedMedia {
  path: string;
  fps?: Rate;
  timing?: number[];
  keys?: number[];
}

/** A revision in another tool's lot. It plays where it lies, and is copied in as a take when a round needs it. */
export interface Offer {
  name: string;
  parent: string | null;
  /** The files that its pictures come from. */
  files: string[];

  citedAs: string[];
  prepare: () => Promise<OfferedMedia>;
}

export interface Offers {
  takes: Offer[];
  footage: (() => Promise<OfferedMedia>) | null;
}

export const NO_OFFERS: Offers = { takes: [], footage: null };

/** Each revises the one before. */
export function inLine(revisions: (Omit<Offer, 'parent'> | null)[]): Offer[] {
  return revisions
    .filter((revision) => revision !== null)
    .map((revision, index, all) => ({ ...revision, parent: all[index - 1]?.name ?? null }));
}

export function movieFootage(path: string | null): Offers['footage'] {
  return path ? async () => ({ path }) : null;
}
