// All that a test may be given: plain data, which can be sent to a worker.

import type { RoundKind } from '../../common/formats/round.ts';
import type { SourceFacts } from '../../common/lot.ts';
import type { Passes } from '../../common/review/index.ts';
import type { Category, ChosenDoodle, Classifier, References } from '../doodles/index.ts';
import type { Glimpses, Masks, Performance, Scene, ShownShot, TakeFacts } from '../vision/index.ts';
import type { Motion } from './motion/world.ts';

export interface Parts {
  scene: Scene;
  /** A vector take's own file. */
  shot: ShownShot;
  masks: Masks;
  performance: Performance;
  glimpses: Glimpses;
  motion: Motion;
  category: Category;
  classifier: Classifier;
  references: References;
  doodle: ChosenDoodle;
  source: SourceOnRecord;
  ledger: LedgerState;
  verdicts: PanelCounts;
  page: PageLoads;
}

/** What a test with these `uses` in the registry is given. */
export type Specimen<Part extends keyof Parts = never> = Pick<Parts, Part> & { take: TakeFacts };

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
export type PanelCounts = Partial<Record<RoundKind, PanelCount>>;

export interface PanelCount extends Passes {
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
