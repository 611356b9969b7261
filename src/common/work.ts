export interface Progress {
  /** What is happening, for the user: "Building the strip". */
  label: string;
  done: number;
  /** Null while the amount is unknown. */
  total: number | null;
}

/** How a caller follows and cancels a long task. A cancelled task rejects with the signal's reason. */
export interface Work {
  signal?: AbortSignal;
  report?: (progress: Progress) => void;
}

/** Each item in turn, with progress reported before it. It stops between items if the work is cancelled. */
export function* eachReported<T>(items: readonly T[], label: string, { signal, report }: Work): Generator<T> {
  for (const [done, item] of items.entries()) {
    signal?.throwIfAborted();
    report?.({ label, done, total: items.length });
    yield item;
  }
}

/** A long request answers with lines of JSON: progress, and then its result or its refusal. */
export type TaskLine<Result> = { progress: Progress } | { result: Result } | { error: string };

/** Its headers name the job, if it is one, and the routes whose answers it may change. */
export const JOB_HEADER = 'Sweatbox-Job';
export const TOUCHES_HEADER = 'Sweatbox-Touches';

export interface Exported {
  path: string;
  warnings: string[];
}
