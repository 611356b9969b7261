import type { Exposure } from '../../../common/strip.ts';
import { neighbourKey } from '../engine/keys.ts';
import type { Onion } from './view.ts';

export interface Ghost {
  frame: number;
  colour: string;
}

/** Red for the past and blue for what comes, which stay apart for colour-blind eyes too. */
export const GHOST_COLOURS = { before: '#ff5a3c', after: '#1e90ff' };

/** The drawings, or keys, on either side of the drawing that is on a frame. */
export function ghostsOf(exposure: Exposure | undefined, onion: Onion | undefined, frame: number): Ghost[] {
  if (!exposure || !onion) return [];
  const start = exposure.changes.findLast((change) => change <= frame) ?? frame;
  const end = neighbourKey(exposure.changes, frame, 1) ?? exposure.ownFrames.length;
  const marks = onion === 'keys' ? exposure.keys : exposure.changes;
  return [
    { frame: neighbourKey(marks, start, -1), colour: GHOST_COLOURS.before },
    { frame: neighbourKey(marks, end - 1, 1), colour: GHOST_COLOURS.after },
  ].filter((ghost): ghost is Ghost => ghost.frame !== undefined);
}
