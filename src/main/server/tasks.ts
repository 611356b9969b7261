import type { Context } from 'hono';
import { stream } from 'hono/streaming';
import type { Progress, TaskLine, Work } from '../../common/work.ts';
import { describeError } from './errors.ts';

const PROGRESS_EVERY_MS = 100;

type Task<Result> = (work: Work) => Promise<Result>;

/** Long requests. Each answers with lines of JSON, and is cancelled when its caller hangs up. */
export class Tasks {
  readonly #running = new Map<AbortController, Promise<void>>();
  readonly #awaited = new Map<AbortController, Progress>();
  readonly #onProgress: (progress: Progress | null) => void;

  /** `onProgress` follows the oldest task that the user asked for, and gets null once there is none. */
  constructor(onProgress: (progress: Progress | null) => void) {
    this.#onProgress = onProgress;
  }

  /** Read the route's parameters before calling this: once the answer has begun, Hono has moved on. */
  run<Result>(c: Context, task: Task<Result>): Response {
    return this.#answer(c, task, true);
  }

  /** For what a page starts by itself and would start again, so that nothing is lost by quitting under it. */
  runUnasked<Result>(c: Context, task: Task<Result>): Response {
    return this.#answer(c, task, false);
  }

  async cancelAll(): Promise<void> {
    for (const controller of this.#running.keys()) controller.abort();
    await Promise.all(this.#running.values());
  }

  #answer<Result>(c: Context, task: Task<Result>, isAwaited: boolean): Response {
    c.header('Content-Type', 'application/x-ndjson');
    return stream(c, async (body) => {
      const controller = new AbortController();
      const { signal } = controller;
      body.onAbort(() => controller.abort());
      const send = (line: TaskLine<Result | null>): void => void body.writeln(JSON.stringify(line));
      let hasEnded = false;
      const report = throttled((progress) => {
        // A task that failed may leave parts of itself running for a moment.
        if (hasEnded) return;
        send({ progress });
        if (isAwaited) this.#onProgress(oldestIn(this.#awaited.set(controller, progress)));
      });
      const ended = task({ signal, report }).then(
        (result) => send({ result: result ?? null }),
        (error: unknown) => send({ error: signal.aborted ? 'Cancelled.' : describeError(error) }),
      );
      this.#running.set(controller, ended);
      await ended;
      hasEnded = true;
      this.#running.delete(controller);
      if (this.#awaited.delete(controller)) this.#onProgress(oldestIn(this.#awaited));
    });
  }
}

function oldestIn(tasks: Map<AbortController, Progress>): Progress | null {
  return tasks.values().next().value ?? null;
}

function throttled(report: (progress: Progress) => void): (progress: Progress) => void {
  let last = { label: '', at: 0 };
  return (progress) => {
    if (progress.label === last.label && Date.now() - last.at < PROGRESS_EVERY_MS) return;
    last = { label: progress.label, at: Date.now() };
    report(progress);
  };
}
