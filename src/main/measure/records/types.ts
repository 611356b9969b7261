// What a lot's records say, as far as a test needs it.
import type { RoundKind } from '../../../common/formats/round.ts';
import type { SourceFacts } from '../../../common/lot.ts';
import type { Passes } from '../../../common/review/replies.ts';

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

/** The take's last closed round of each kind. */
export type Verdicts = Partial<Record<RoundKind, Panel>>;

export interface Panel extends Passes {
  round: string;
  kind: RoundKind;
  seats: number;
  /** The take that it was set against. */
  before: string | null;
  hadDoodle: boolean;
  /** How many independent critics found it so. */
  sameCharacter: number;
}

/** The critic's page, at each width that it was loaded at. */
export interface PageLoads {
  browser: string;
  loads: { width: number; overflow: number; errors: string[] }[];
}
