// All that a test may be given: plain data, which can be sent to a worker.
import type { Size } from '../media/clip.ts';
import type { Category, ChosenDoodle, Classifier, References } from './doodles/types.ts';
import type { Glimpses } from './guards/types.ts';
import type { Masks } from './masks/types.ts';
import type { Motion } from './motion/types.ts';
import type { LedgerState, PageLoads, SourceOnRecord, Verdicts } from './records/types.ts';
import type { Scene, ShownShot } from './scene/types.ts';

export interface TakeFacts extends Size {
  frames: number;
  fps: number;
  /** The number by which the animator knows frame 0. Sentences use these numbers. */
  firstNumber: number;
  /** In order, and empty where none is marked. */
  keys: number[];
  isCycle: boolean;
  /** What every tolerance in pixels is multiplied by, so that a large picture is not held to a finer bar. */
  scale: number;
}

export interface Parts {
  scene: Scene;
  /** A vector take's own file. */
  shot: ShownShot;
  masks: Masks;
  glimpses: Glimpses;
  motion: Motion;
  category: Category;
  classifier: Classifier;
  references: References;
  doodle: ChosenDoodle;
  source: SourceOnRecord;
  ledger: LedgerState;
  verdicts: Verdicts;
  page: PageLoads;
}

/** What a test with these `uses` in the registry is given. */
export type Specimen<Part extends keyof Parts = never> = Pick<Parts, Part> & { take: TakeFacts };

/** The tolerances hold as stated up to this longer side, and grow in step beyond it. */
const STANDARD_SIDE = 854;

export function scaleOf({ width, height }: Size): number {
  return Math.max(1, Math.max(width, height) / STANDARD_SIDE);
}

/** A large picture is measured at this size, at which the tolerances hold as stated. */
export function standardSize(size: Size): Size {
  const reduced = (side: number): number => Math.max(2, Math.round(side / scaleOf(size)));
  return { width: reduced(size.width), height: reduced(size.height) };
}
