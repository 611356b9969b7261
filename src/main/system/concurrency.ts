// Doing several things at once.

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

/** Runs a task for each item at once. The first to fail stops the others, and all have ended before this does. */
export async function together<Item, Result>(
  items: Item[],
  task: (item: Item, signal: AbortSignal, index: number) => Promise<Result>,
  outer?: AbortSignal,
): Promise<Result[]> {
  const failure = new AbortController();
  const signal = outer ? AbortSignal.any([outer, failure.signal]) : failure.signal;
  const running = items.map((item, index) => task(item, signal, index));
  await Promise.all(running.map((result) => result.catch((error) => failure.abort(error))));
  signal.throwIfAborted();
  return Promise.all(running);
}
