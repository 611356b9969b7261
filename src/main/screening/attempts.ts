import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { ahead, messageOrThrow } from '../system/index.ts';

export type Attempt<Item, Result> =
  { item: Item; result: Result; problem?: undefined } | { item: Item; result?: undefined; problem: string };

/** Each task keeps about one processor busy, and waits on the disk between its steps. */
const AT_ONCE = 3;

/** Runs a task for each item, with one progress for all. An item that is refused does not stop the rest. */
export async function attemptEach<Item, Result>(
  items: Item[],
  label: string,
  task: (item: Item, work: Work) => Promise<Result>,
  { signal, report }: Work,
): Promise<Attempt<Item, Result>[]> {
  let done = 0;
  const attempt = async (item: Item): Promise<Attempt<Item, Result>> => {
    signal?.throwIfAborted();
    try {
      return { item, result: await task(item, { signal }) };
    } catch (error) {
      signal?.throwIfAborted();
      return { item, problem: messageOrThrow(error) };
    } finally {
      report?.({ label, done: ++done, total: items.length });
    }
  };
  report?.({ label, done, total: items.length });
  return Array.fromAsync(ahead(items, AT_ONCE, attempt));
}

/** Every result, or one refusal that gives every problem and then `advice`. */
export function requireAll<Result>(attempts: Attempt<unknown, Result>[], advice: string): Result[] {
  const problems = new Set(attempts.flatMap(({ problem }) => problem ?? []));
  if (problems.size > 0) throw new Refusal([...problems, advice].join('\n'));
  return attempts.map(({ result }) => result as Result);
}
