import { basename } from 'node:path';
import { asLot, type Lot, openLot, snapshotOf } from '../lots/index.ts';
import { messageOrThrow } from '../system/index.ts';

/** Never refuses: a lot that cannot be opened stands under its folder's name, with that as its problem. */
export async function inspectLot(
  path: string,
  options: Pick<Lot, 'within' | 'consulted'> = {},
): Promise<Inspection> {
  const inspection = new Inspection({ ...asLot(path, { title: basename(path) }), ...options });
  Object.assign(inspection.lot, await inspection.attempt(openLot(path)));
  return inspection;
}

/** One pass over a lot. A part that cannot be read becomes a problem, and hides no other. */
export class Inspection {
  readonly problems = new Set<string>();
  /** A snapshot. */
  readonly lot: Lot;

  constructor(lot: Lot) {
    this.lot = snapshotOf(lot);
  }

  attempt<T>(part: Promise<T>): Promise<T | null> {
    return part.catch((error: unknown) => {
      this.problems.add(messageOrThrow(error));
      return null;
    });
  }

  /** Reads each of a list of things, and keeps those that can be read. */
  async each<Item, T>(list: Promise<Item[]> | Item[], read: (item: Item) => Promise<T | null>): Promise<T[]> {
    const found: T[] = [];
    for (const item of (await this.attempt(Promise.resolve(list))) ?? []) {
      const value = await this.attempt(read(item));
      if (value !== null) found.push(value);
    }
    return found;
  }
}
