// Holds that are changed but not yet saved as a take. They are kept in the lot, beside their take.
import { useState } from 'react';
import type { HeldDrawing } from '../../../common/drawings.ts';
import type { LotView } from '../../../common/lot.ts';
import { mergeHolds } from '../../../common/merge.ts';
import { save, useUnsaved } from '../client/index.ts';

export interface Retiming {
  take: string;
  drawings: HeldDrawing[];
}

export interface Holds {
  retiming: Retiming | null;
  /** Null gives the take its own holds back. */
  change: (drawings: HeldDrawing[] | null) => void;
  undo: (() => void) | null;
  /** Once they are saved, there is nothing to go back to. */
  forget: () => void;
}

interface Step {
  take: string;
  before: HeldDrawing[] | null;
  after: HeldDrawing[] | null;
}

export function useHolds(lot: LotView, take: string = ''): Holds {
  const unsaved = useUnsaved(lot.key, 'holds').get(take);
  const stored = lot.bag ? undefined : lot.takes.find(({ name }) => name === take)?.sheet?.holds;
  const drawings = unsaved ? unsaved.holds : (stored ?? null);
  const [steps, setSteps] = useState<Step[]>([]);
  const last = steps.findLast((step) => step.take === take);
  const set = (holds: HeldDrawing[] | null, nextSteps: Step[]): void => {
    save({ lot: lot.key, kind: 'holds', id: take, request: { take, holds, base: drawings } });
    setSteps(nextSteps);
  };
  return {
    retiming: drawings && { take, drawings },
    change: (after) => set(after, [...steps, { take, before: drawings, after }]),
    undo: last
      ? () => set(mergeHolds(last.after, last.before, drawings), steps.toSpliced(steps.indexOf(last), 1))
      : null,
    forget: () =>
      set(
        null,
        steps.filter((step) => step.take !== take),
      ),
  };
}
