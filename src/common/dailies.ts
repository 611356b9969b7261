// Which shots of a film are worth a look today.
import type { FilmShot, Shown } from './film.ts';
import type { SeenTakes } from './formats/seen.ts';
import { personKey } from './names.ts';

export interface Daily {
  /** Showing its newest take, whichever is in the cut. */
  shot: FilmShot & { shown: Extract<Shown, { kind: 'take' }> };
  /** The user has neither watched it in dailies nor answered it. */
  is_new: boolean;
  /** Nobody has approved it or asked for changes, and no panel has accepted it. */
  awaits_answer: boolean;
}

/** Each lot once, in the film's order. */
export function dailiesOf(shots: FilmShot[], seen: SeenTakes, user: string): Daily[] {
  return shots.flatMap((shot) => {
    const newest = shot.takes.find(({ name }) => name === shot.lot?.newest);
    if (!newest || shot.id !== shot.name) return [];
    const { name: take, clip, standing } = newest;
    const is_new = seen[shot.name] !== take && personKey(standing.by ?? '') !== personKey(user);
    const awaits_answer = standing.state === 'in_progress';
    if (!is_new && !awaits_answer) return [];
    return { shot: { ...shot, shown: { kind: 'take', take, clip } }, is_new, awaits_answer };
  });
}

export function seenIn(dailies: Daily[]): SeenTakes {
  return Object.fromEntries(dailies.map(({ shot }) => [shot.name, shot.shown.take]));
}
