import type { Context } from 'hono';
import { stream } from 'hono/streaming';
import type { TaskLine } from '../../common/api.ts';
import type { Progress, Work } from '../../common/work.ts';
import { describeError } from './errors.ts';

const PROGRESS_EVERY_MS = 100;

/** Long requests. Each answers with lines of JSON, and is cancelled when its caller hangs up. */
export class Tasks {
  readonly #running = new Map<AbortController, Promise<void>>();

  /** Read the route's parameters before calling this: once the answer has begun, Hono has moved on. */
  run<Result>(c: Context, task: (work: Work) => Promise<Result>): Response {
    c.header('Content-Type', 'application/x-ndjson');
    return stream(c, async (body) => {
      const controller = new AbortController();
      const { signal } = controller;
      body.onAbort(() => controller.abort());
      const send = (line: TaskLine<Result | null>): void => void body.writeln(JSON.stringify(line));
      const ended = task({ signal, report: throttled((progress) => send({ progress })) }).then(
        (result) => send({ result: result ?? null }),
        (error: unknown) => send({ error: signal.aborted ? 'Cancelled.' : describeError(error) }),
      );
      this.#running.set(controller, ended);
      await ended;
      this.#running.delete(controller);
    });
  }

  async cancelAll(): Promise<void> {
    for (const controller of this.#running.keys()) controller.abort();
    await Promise.all(this.#running.values());
  }
}

function throttled(report: (progress: Progress) => void): (progress: Progress) => void {
  let last = { label: '', at: 0 };
  return (progress) => {
    if (progress.label === last.label && Date.now() - last.at < PROGRESS_EVERY_MS) return;
    last = { label: progress.label, at: Date.now() };
    report(progress);
  };
}
