// The take that is being measured, and how each part of its specimen is come by.
import type { Alignment } from '../../common/formats/alignment.ts';
import type { Work } from '../../common/work.ts';
import type { KnownTake, Lot, OpenTake } from '../lots/index.ts';
import type { TakeFacts } from '../vision/index.ts';
import type { Lack } from './finding.ts';
import type { Parts } from './specimen.ts';

export interface TestedTake {
  lot: Lot;
  known: KnownTake;
  alignment: Alignment;
  /** A file of doodles and a model's folder, to use in place of those that the studio has. */
  reference?: string;
  model?: string;
}

export interface OpenTestedTake extends TestedTake {
  /** With its marked keys. */
  take: OpenTake;
  facts: TakeFacts;
  /** Each part is supplied once, however many ask for it. */
  part: <Name extends keyof Parts>(name: Name) => Promise<Parts[Name] | Lack>;
}

export interface Supplier<Part> {
  /**
   * What the part depends on besides the take's own files and keys, as JSON; null where this machine lacks
   * it. The rack asks this of every lot, so it opens no media.
   */
  depends: (tested: TestedTake) => Promise<unknown>;
  /** A refusal that it throws is shown as the reason why its tests were not run. */
  supply: (tested: OpenTestedTake, work: Work) => Promise<Part | Lack>;
}
