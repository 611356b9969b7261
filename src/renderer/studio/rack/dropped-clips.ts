// What movies that are dropped on the rack are evidently for. A dialog shows the guess before anything is made.
import { type Picked, pickedFile } from '../forms/index.ts';

export type DroppedClips = Partial<Record<'before' | 'after' | 'source', Picked>>;

/** As people name a reference, and as phones name a clip. */
const FOOTAGE = /(^|[^a-z])(ref|reference|source|footage)([^a-z]|$)|^(img|vid|pxl|mvi|dsc)_/i;

/** Of takes, the two that were saved last. With three clips and no telling name, the earliest is the footage. */
export function sortClips(files: File[]): DroppedClips {
  const byAge = files.toSorted((a, b) => a.lastModified - b.lastModified);
  const source = byAge.find(({ name }) => FOOTAGE.test(name)) ?? (files.length === 3 ? byAge[0] : undefined);
  const [after, before] = byAge.filter((file) => file !== source).reverse();
  return {
    before: before && pickedFile(before),
    after: after && pickedFile(after),
    source: source && pickedFile(source),
  };
}
