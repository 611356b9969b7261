const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** At most `count` items, from the first to the last. The steps are uneven, so that no cycle keeps time with them. */
export function scatter<T>(items: readonly T[], count: number): T[] {
  if (items.length <= count) return [...items];
  const inner = (items.length - 2) / (count - 2);
  const places = Array.from({ length: count - 2 }, (_, index) => {
    const [from, until] = [Math.floor(index * inner), Math.floor((index + 1) * inner)];
    return 1 + from + Math.floor(((index * GOLDEN) % 1) * (until - from));
  });
  return [0, ...places, items.length - 1].map((place) => items[place] as T);
}
