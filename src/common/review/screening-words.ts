// A screening in plain words, for the studio and the terminal.

import type { ScreenedShot } from '../formats/screening.ts';
import { sum } from '../statistics.ts';
import { counted, listed } from '../words.ts';
import { authorsOf, type ScreeningState, type ScreeningView } from './screening.ts';

export const STATE_WORDS: Record<ScreeningState, string> = {
  draft: 'Not opened',
  opening: 'Partly opened',
  open: 'Open',
  closed: 'Closed',
};

export const SHEET_ADVICE = 'Scan your own code only. It works in the first browser that starts it.';

export const FEEDBACK_CAUTION =
  'No critic is named, but their own words and drawings can still give them away. Read each file before you hand it over.';

export function shotLabel({ title, author }: ScreenedShot): string {
  return `"${title}" by ${author}`;
}

export function describeProgress({ state, shots }: ScreeningView): string {
  const total = (field: 'seats' | 'answered'): number => sum(shots.map((shot) => shot[field]));
  const authors = `${counted(shots.length, 'shot')} by ${counted(authorsOf(shots).length, 'author')}`;
  if (state === 'draft' || state === 'opening') return authors;
  return `${authors}; ${total('answered')} of ${counted(total('seats'), 'verdict')} in`;
}

/** The rounds' warnings, each once, with the shots that it is about. */
export function describeWarnings({ shots }: ScreeningView): string[] {
  const all = shots.flatMap((shot) => shot.warnings.map((warning) => ({ warning, shot })));
  return [...Map.groupBy(all, ({ warning }) => warning)].map(([warning, about]) => {
    const which =
      about.length > 3 ? counted(about.length, 'shot') : listed(about.map(({ shot }) => shotLabel(shot)));
    return `${which}: ${warning}`;
  });
}

/** What closing now would do about empty seats. Empty when there are none. */
export function describeAbsences({ shots, people }: ScreeningView): string[] {
  const isOpen = (at: number): boolean => shots[at]?.state === 'open';
  const absent = people.filter((person) => person.shots.some((cell, at) => cell === 'waiting' && isOpen(at)));
  if (absent.length === 0) return [];
  const open = shots.filter((_, at) => isOpen(at));
  const unseen = open.filter(({ answered }) => answered === 0).length;
  const thin = open.filter(({ answered, seats }) => answered > 0 && answered <= seats / 2).length;
  return [
    `${listed(absent.map(({ name }) => name))} ${absent.length > 1 ? 'have' : 'has'} not finished.`,
    "A majority is over half of a shot's seats, filled or not. So an empty seat helps neither to accept a take nor to reject it, and makes both harder.",
    thin > 0 &&
      `${counted(thin, 'shot has', 'shots have')} too few verdicts for any majority. Remarks still go to the author.`,
    unseen > 0 && `${counted(unseen, 'shot has', 'shots have')} no verdict, and will be cancelled.`,
  ].filter((line) => typeof line === 'string');
}
