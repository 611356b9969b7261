// What reading a lot yields, before it is set beside the others.
import type { Reason } from '../../../common/formats/data-card.ts';
import type { Episode } from '../../../common/formats/episode.ts';
import type { PreferencePair } from '../../../common/formats/preference-pair.ts';

export type RowSplit = Pick<Episode, 'split' | 'group'>;

export interface DraftPair
  extends Omit<PreferencePair, keyof RowSplit | 'format_version' | 'episode' | 'lot' | 'critic'> {
  critic: Pick<PreferencePair['critic'], 'kind' | 'catch_trial'> & { person: string };
}

/** A sound ledger entry, with the pairs of its round. */
export interface DraftEpisode {
  /** The same in every copy of the lot. */
  key: string;
  episode: Omit<Episode, keyof RowSplit>;
  pairs: DraftPair[];
  identities: string[];
}

export interface DraftRanking {
  /** Its identity, which is the same in every copy of the lot. */
  key: string;
  lot: string;
  pairs: DraftPair[];
}

export interface Omission {
  set: 'episodes' | 'pairs' | 'warm_start';
  reason: Reason;
  count: number;
}

export interface LotRows {
  /** The lot's path from the folder, with forward slashes. */
  lot: string;
  /** Counted apart from what becomes of them. */
  found: { entries: number; verdicts: number };
  candidates: DraftEpisode[];
  rankings: DraftRanking[];
  omissions: Omission[];
  faults: { reason: Reason; message: string }[];
  /** Sets of identities that belong together, including those of entries that are left out. */
  links: string[][];
  /** The path of each picture or movie, by its identity. */
  media: Map<string, string>;
  /** What makes any lot that holds it synthetic too. */
  madeUp: string[];
  /** The keys of acceptances that were taken back. */
  overturned: string[];
  guessers: string[];
  unknownSigners: string[];
}
