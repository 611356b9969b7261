// Holds that are changed but not yet saved as a take. Each take keeps its own while others are looked at.
import { useState } from 'react';
import type { Drawing } from '../../../common/drawings.ts';
import { useKept } from '../lot/useKept.ts';

export interface Retiming {
  take: string;
  drawings: Drawing[];
}

export interface Holds {
  retiming: Retiming | null;
  /** Null gives the take its own holds back. */
  change: (drawings: Drawing[] | null) => void;
  undo: (() => void) | null;
  /** Once they are saved, there is nothing to go back to. */
  forget: () => void;
}

export function useHolds(lotKey: string, take: string = ''): Holds {
  const [all, setAll] = useKept<Retiming[]>(`retimings/${lotKey}`, []);
  const [steps, setSteps] = useState<{ take: string; drawings: Drawing[] | null }[]>([]);
  const isOwn = (each: { take: string }): boolean => each.take === take;
  const retiming = all.find(isOwn) ?? null;
  const last = steps.findLast(isOwn);
  const set = (drawings: Drawing[] | null, nextSteps: typeof steps): void => {
    setAll([...all.filter((each) => !isOwn(each)), ...(drawings ? [{ take, drawings }] : [])]);
    setSteps(nextSteps);
  };
  return {
    retiming,
    change: (drawings) => set(drawings, [...steps, { take, drawings: retiming?.drawings ?? null }]),
    undo: last ? () => set(last.drawings, steps.toSpliced(steps.indexOf(last), 1)) : null,
    forget: () =>
      set(
        null,
        steps.filter((step) => !isOwn(step)),
      ),
  };
}
