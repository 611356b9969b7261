export const MEBIBYTE = 2 ** 20;
export const BYTES_PER_PIXEL = 4;

/** Decoded pictures, within a budget of bytes. The one that was used longest ago makes room. */
export class PictureCache<Key, Entry extends { bitmap: ImageBitmap }> {
  readonly budget: number;
  readonly #entries = new Map<Key, { entry: Entry; bytes: number }>();
  #kept = new Set<Key>();
  #bytes = 0;

  constructor(budget: number) {
    this.budget = budget;
  }

  has(key: Key): boolean {
    return this.#entries.has(key);
  }

  /** Counts as a use. The picture is only lent: a later `put` may close it. */
  get(key: Key): Entry | undefined {
    const found = this.#entries.get(key);
    if (!found) return undefined;
    this.#entries.delete(key);
    this.#entries.set(key, found);
    return found.entry;
  }

  /** These never make room, or fetching the last of them could push out the first, for ever. */
  keep(keys: Key[]): void {
    this.#kept = new Set(keys);
  }

  put(key: Key, entry: Entry, bytes = entry.bitmap.width * entry.bitmap.height * BYTES_PER_PIXEL): void {
    this.#remove(key);
    this.#entries.set(key, { entry, bytes });
    this.#bytes += bytes;
    for (const oldest of this.#entries.keys()) {
      if (this.#bytes <= this.budget) return;
      if (!this.#kept.has(oldest)) this.#remove(oldest);
    }
  }

  clear(): void {
    for (const key of this.#entries.keys()) this.#remove(key);
  }

  #remove(key: Key): void {
    const found = this.#entries.get(key);
    found?.entry.bitmap.close();
    this.#bytes -= found?.bytes ?? 0;
    this.#entries.delete(key);
  }
}

/** As many of the first items as fit in `budget`, and never fewer than `least`. */
export function affordable<Item>(
  items: Item[],
  bytesOf: (item: Item) => number,
  budget: number,
  least: number,
): Item[] {
  let bytes = 0;
  return items.filter((item, index) => {
    bytes += bytesOf(item);
    return index < least || bytes <= budget;
  });
}
