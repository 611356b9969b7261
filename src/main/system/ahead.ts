/** Yields each item's result in order, with up to `count` tasks under way. All have ended before this does. */
export async function* ahead<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  count: number,
  task: (item: Item) => Promise<Result>,
): AsyncGenerator<Result, void> {
  const running: Promise<Result>[] = [];
  try {
    for await (const item of items) {
      if (running.length >= count) yield await (running.shift() as Promise<Result>);
      const result = task(item);
      // A failure waits for its turn, and is not an unhandled one meanwhile.
      result.catch(() => {});
      running.push(result);
    }
    for (const result of running) yield await result;
  } finally {
    await Promise.allSettled(running);
  }
}
