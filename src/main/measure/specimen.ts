// All that a test may be given: plain data, which can be sent to a worker.

import type { RoundKind } from '../../common/formats/round.ts';
import type { Point } from '../../common/geometry.ts';
import type { SourceFacts } from '../../common/lot.ts';
import type { Passes } from '../../common/review/index.ts';
import type { Category, ChosenDoodle, Classifier, References } from '../doodles/index.ts';
import type { Size } from '../media/index.ts';
import type {
  Camera,
  Glimpses,
  Masks,
  Performance,
  Scene,
  ShownShot,
  Silhouette,
  TakeFacts,
} from '../vision/index.ts';
import type { Motion } from './motion/world.ts';

export interface Parts {
  scene: Scene;
  /** A vector take's own file. */
  shot: ShownShot;
  masks: Masks;
  performance: Performance;
  glimpses: Glimpses;
  motion: Motion;
  ground: FilmedGround;
  feet: Feet;
  head: Head;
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

/** The footage under each frame of a take that keeps its timing, in standard pixels. */
export interface FilmedGround extends Size {
  silhouettes: Silhouette[];
  /** How far the ground at the subject's feet has moved on screen. */
  path: Point[];
  /** The take's camera, in its own pixels. */
  camera: Camera;
}

/** Points that name the feet, or else what they can be found from. */
export type Feet = Pick<Parts, 'motion'> | Pick<Parts, 'ground' | 'scene'>;

/** The same for the head, which can be found with no footage. */
export type Head = Pick<Parts, 'motion'> | Outlines;
export type Outlines = Pick<Parts, 'scene'> & Partial<Pick<Parts, 'ground'>>;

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
