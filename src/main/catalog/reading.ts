import { basename } from 'node:path';
import { type Lot, openLot } from '../lots/index.ts';
import { userMessage } from '../system/index.ts';

/** One pass over a lot. A part that cannot be read becomes a problem, and hides no other. */
export class Reading {
  readonly problems = new Set<string>();
  lot: Lot;

  private constructor(lot: Lot) {
    this.lot = lot;
  }

  static async start(path: string, options: Pick<Lot, 'within' | 'consulted'> = {}): Promise<Reading> {
    const reading = new Reading({ path, item: { title: basename(path) }, ...options });
    reading.lot = { ...reading.lot, ...(await reading.attempt(openLot(path))) };
    return reading;
  }

  async attempt<T>(part: Promise<T>): Promise<T | null> {
    try {
      return await part;
    } catch (error) {
      const message = userMessage(error);
      if (message === null) throw error;
      this.problems.add(message);
      return null;
    }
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
