// What a lot's records say, as far as a test needs it.
import type { Answer } from '../../../common/formats/verdict.ts';
import type { SourceFacts } from '../../../common/lot.ts';

export interface SourceOnRecord {
  facts: SourceFacts;
  /** Sweatbox wrote the record, and nobody has added to it. */
  isUnfilled: boolean;
}

export interface LedgerState {
  entries: number;
  /** How many files it cites by hash. */
  cited: number;
  faults: string[];
}

/** The take's last closed round, with the independent critics' answers about it. */
export interface Verdicts {
  round: string;
  seats: number;
  /** The take that it was set against. */
  before: string | null;
  hadDoodle: boolean;
  opinions: { isPreferred: boolean; identity: Answer }[];
}

/** The critic's page, at each width that it was loaded at. */
export interface PageLoads {
  browser: string;
  loads: { width: number; overflow: number; errors: string[] }[];
}
