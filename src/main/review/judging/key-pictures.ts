// A take with its inbetweens left out, so that they are in nothing that a critic receives.
import type { Kind } from '../../../common/review/kinds.ts';
import type { OpenTake } from '../../lots/takes/shelf.ts';
import { retimed } from '../../media/index.ts';

export function pictured(take: OpenTake, picture: Kind['picture'], keys: number[] = []): OpenTake {
  if (picture === 'take') return take;
  const timing = picture === 'key_stills' ? keys : heldTiming(keys, take.clip.frames, take.cycle);
  return { ...take, clip: retimed(take.clip, timing) };
}

/** It opens on the first key. In a cycle, the frames before that belong to the last key's hold. */
export function heldTiming(keys: number[], frames: number, isCycle: boolean): number[] {
  const end = frames + (isCycle ? (keys[0] ?? 0) : 0);
  return keys.flatMap((key, index) => Array<number>((keys[index + 1] ?? end) - key).fill(key));
}
