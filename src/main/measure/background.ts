// Measures takes behind the studio's back, one at a time, so that playback keeps most of the machine.
import { setTimeout as sleep } from 'node:timers/promises';
import { TESTS, type TestEntry } from '../../common/measure/index.ts';
import type { Progress } from '../../common/work.ts';
import { findTake, type Lot } from '../lots/index.ts';
import { atLowPriority, userMessage } from '../system/index.ts';
import { measureTake, subjectOf } from './measure.ts';
import { datedResults } from './standing.ts';
import { inputReader, mediaStamp } from './store.ts';

interface Job {
  lot: Lot;
  take: string;
  tests: readonly TestEntry[];
  reuse: boolean;
  /** Until someone looks at its tests, it runs at low priority. */
  isUnasked: boolean;
  /** The inputs as they were when it was asked for. */
  state: string;
  controller: AbortController;
  /** Null once it has ended. */
  progress: Progress | null;
  error: string | null;
  /** How its files lay when it failed. A take that was in the bin just then is tried again once it is back. */
  failedOn?: string | null;
}

/** Whoever has added a take is waiting to see it play. Even at low priority, measuring would hold that up. */
const HEAD_START_MS = 1500;
const WAITING: Progress = { label: 'Waiting to be measured', done: 0, total: null };

/** Nobody should pay for starting a browser or loading a classifier until they ask to see the tests. */
const UNASKED = TESTS.filter((test) => !isSlowToStart(test));

function isSlowToStart({ uses }: TestEntry): boolean {
  return uses.includes('page') || uses.includes('classifier');
}

export class Measurer {
  /** The last job for each take. One that failed or was cancelled is not tried again on the same inputs. */
  readonly #jobs = new Map<string, Job>();
  #waiting: Job[] = [];
  #running: Promise<void> | null = null;
  #isClosed = false;
  readonly #since = new Date().toISOString();

  /** Whether something happened while this studio has been running. */
  isRecent(time: string): boolean {
    return time >= this.#since;
  }

  /** Measures a take that is new, whoever added it. Older ones wait until their tests are looked at. */
  async notice(lot: Lot, take: string): Promise<void> {
    const added = (await findTake(lot, take))?.record.added_at;
    // The demo's first critic should have the machine to themselves.
    if (!added || !this.isRecent(added) || lot.item.synthetic) return;
    await sleep(HEAD_START_MS, undefined, { ref: false });
    await this.ask(lot, take, { tests: UNASKED });
  }

  /** Measures whatever is missing or stale or, with `anew`, everything. It goes ahead of what was asked before. */
  async ask(
    lot: Lot,
    take: string,
    { anew = false, tests = TESTS }: { anew?: boolean; tests?: Job['tests'] } = {},
  ): Promise<void> {
    const fresh = (await datedResults(lot, take)).flatMap(({ id, is_stale }) => (is_stale ? [] : id));
    if (!anew && tests.every(({ id }) => fresh.includes(id))) return;
    const inputsOf = inputReader(await subjectOf(lot, take));
    const state = JSON.stringify(await Promise.all(TESTS.map((test) => inputsOf(test))));
    const stamp = this.stateOf(lot, take).error === null ? undefined : await stampOf(lot, take);
    const last = this.#jobs.get(keyOf(lot, take));
    const isUnasked = tests === UNASKED;
    if (last && !isUnasked) last.isUnasked = false;
    const hasFailed = last && last.error !== null && (stamp === undefined || last.failedOn === stamp);
    const wasGivenUp = last?.state === state && (hasFailed || last.controller.signal.aborted);
    if (this.#isClosed || (!anew && (last?.progress || wasGivenUp))) return;
    last?.controller.abort();
    const job = {
      lot,
      take,
      tests,
      reuse: !anew,
      isUnasked,
      state,
      controller: new AbortController(),
      progress: WAITING,
      error: null,
    };
    this.#jobs.set(keyOf(lot, take), job);
    this.#waiting.push(job);
    this.#running ??= this.#work();
  }

  stateOf(lot: Lot, take: string): { measuring: Progress | null; error: string | null } {
    const job = this.#jobs.get(keyOf(lot, take));
    return { measuring: job?.progress ?? null, error: job?.error ?? null };
  }

  cancel({ path }: Lot): void {
    for (const job of this.#jobs.values()) if (job.lot.path === path) stop(job);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const job of this.#jobs.values()) stop(job);
    await this.#running;
  }

  async #work(): Promise<void> {
    while (this.#waiting.length > 0) {
      const job = this.#waiting.pop() as Job;
      await atLowPriority(
        () => job.isUnasked,
        () => run(job),
      );
    }
    this.#running = null;
  }
}

function keyOf({ path }: Lot, take: string): string {
  return `${path}\0${take}`;
}

/** Null while the take is not there. */
function stampOf(lot: Lot, take: string): Promise<string | null> {
  return subjectOf(lot, take)
    .then(mediaStamp)
    .catch(() => null);
}

function stop(job: Job): void {
  if (job.progress) job.controller.abort();
  job.progress = null;
}

async function run(job: Job): Promise<void> {
  const { signal } = job.controller;
  const report = (progress: Progress): void => {
    if (!signal.aborted) job.progress = progress;
  };
  try {
    signal.throwIfAborted();
    // A browser and a classifier take seconds to start, so the other results are stored without waiting for them.
    const { quick = [], slow = [] } = Object.groupBy(job.tests, (test) =>
      isSlowToStart(test) ? 'slow' : 'quick',
    );
    for (const pass of [quick, slow]) {
      await measureTake(
        job.lot,
        job.take,
        { only: pass.map(({ id }) => id), reuse: job.reuse },
        { signal, report },
      );
    }
  } catch (error) {
    if (signal.aborted) return;
    if (userMessage(error) === null) console.error(error);
    job.failedOn = await stampOf(job.lot, job.take);
    job.error = userMessage(error) ?? String(error);
  } finally {
    job.progress = null;
  }
}
