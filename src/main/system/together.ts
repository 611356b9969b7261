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
