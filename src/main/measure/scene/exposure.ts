// Which drawing is shown when.
import type { Cel, Scene } from './types.ts';

export function celOn({ cels, exposure }: Scene, frame: number): Cel {
  return cels[exposure[frame] as number] as Cel;
}

/** Each different item once, and for each of the items which of those it is. */
export function distinct<T>(items: T[]): { kinds: T[]; exposure: number[] } {
  const places = new Map<string, number>();
  const kinds: T[] = [];
  const exposure = items.map((item) => {
    const text = JSON.stringify(item);
    if (!places.has(text)) places.set(text, kinds.push(item) - 1);
    return places.get(text) as number;
  });
  return { kinds, exposure };
}

/** The frames that do not hold the drawing before. */
export function changes(exposure: number[]): number[] {
  return [...exposure.keys()].filter((frame) => exposure[frame] !== exposure[frame - 1]);
}

export function keysOf(marked: number[], exposure: number[]): number[] {
  return marked.length > 0 ? marked : changes(exposure);
}
