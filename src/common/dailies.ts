// Which shots of a film are worth a look today.
import type { FilmShot } from './film.ts';
import type { SeenTakes } from './formats/seen.ts';
import { personKey } from './names.ts';

export interface Daily {
  shot: string;
  /** The shot's newest, whichever is in the cut. */
  take: string;
  /** What is remembered of it once it has been watched. */
  stamp: string;
  /** The user has neither watched it in dailies nor answered it. */
  is_new: boolean;
  /** Nobody has approved it or asked for changes, and no panel has accepted it. */
  awaits_answer: boolean;
}

/** Each lot once, in the film's order. */
export function dailiesOf(shots: FilmShot[], seen: SeenTakes, user: string): Daily[] {
  return shots.flatMap(({ id, name: shot, lot, takes }) => {
    const newest = takes.find(({ name }) => name === lot?.newest);
    if (!newest || id !== shot) return [];
    const { name: take, standing, clip } = newest;
    const stamp = `${take}@${clip.version}`;
    const is_new = seen[shot] !== stamp && personKey(standing.by ?? '') !== personKey(user);
    const awaits_answer = standing.state === 'in_progress';
    return is_new || awaits_answer ? { shot, take, stamp, is_new, awaits_answer } : [];
  });
}

export function seenIn(dailies: Daily[]): SeenTakes {
  return Object.fromEntries(dailies.map(({ shot, stamp }) => [shot, stamp]));
}
