// Which takes are in the grid, in what order, and what they are called there. Only this browser tab knows.
import type { LotPageView } from '../../../common/lot.ts';
import { MOST_IN_GRID } from '../../../common/strip.ts';
import { useKept } from '../desk/index.ts';

export interface Entrant {
  name: string;
  label: string;
  isIn: boolean;
}

export interface GridLineup {
  /** Every take that can be put in, in the grid's order. */
  entrants: Entrant[];
  /** The names of those that are in, in the lot's order. */
  left: string[];
  areNamesHidden: boolean;
  /** The last take cannot be dropped, nor a tenth put in. */
  canToggle: (name: string) => boolean;
  toggle: (name: string) => void;
  toggleNames: () => void;
}

export function useGridLineup({ key, takes }: LotPageView): GridLineup {
  const names = takes.map(({ name }) => name);
  // What is kept is who is out, so that a take that is added later comes in.
  const [dropped, setDropped] = useKept<string[]>(`grid/${key}/dropped`, []);
  const [kept, setShuffled] = useKept<string[]>(`grid/${key}/shuffled`, []);
  const shuffled = kept.filter((name) => names.includes(name));
  const [wereHidden, setHidden] = useKept(`grid/${key}/hidden`, false);
  const areNamesHidden = wereHidden && shuffled.length > 0;
  // When the names come back each take stays in its place, or nobody would learn which one they liked.
  const offered = areNamesHidden ? shuffled : [...new Set([...shuffled, ...names])];
  const wanted = names.filter((name) => offered.includes(name) && !dropped.includes(name));
  const left = wanted.length > 0 ? wanted.slice(-MOST_IN_GRID) : offered.slice(-1);
  const canToggle = (name: string): boolean =>
    left.includes(name) ? left.length > 1 : left.length < MOST_IN_GRID;
  return {
    entrants: offered.map((name, place) => ({
      name,
      label: areNamesHidden ? 'ABCDEFGHI'.charAt(place) : name,
      isIn: left.includes(name),
    })),
    left,
    areNamesHidden,
    canToggle,
    toggle(name): void {
      if (canToggle(name)) setDropped(names.filter((each) => left.includes(each) === (each === name)));
    },
    toggleNames(): void {
      if (!areNamesHidden) setShuffled(inAnyOrder(left));
      setHidden(!areNamesHidden);
    },
  };
}

function inAnyOrder(names: string[]): string[] {
  const drawn = names.map((name) => ({ name, lot: Math.random() }));
  return drawn.sort((a, b) => a.lot - b.lot).map(({ name }) => name);
}
