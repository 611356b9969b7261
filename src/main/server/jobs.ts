// Work that answers with lines of JSON. A task ends when its page hangs up; a job goes on until it is stopped.
import { randomUUID } from 'node:crypto';
import type { Progress, TaskLine, Work } from '../../common/work.ts';
import { describeError } from './errors.ts';

const PROGRESS_EVERY_MS = 100;
export const MOST_ENDED_JOBS = 20;

export interface JobWork extends Work {
  /** Whether a page is still waiting for the result. */
  isFollowed: () => boolean;
}

/** What is shown of a job that ended while nobody followed it. */
export interface JobOutcome {
  text?: string;
  /** What it made, on disk. */
  path?: string;
  /** The place in the studio that shows what it made. */
  page?: string;
  download?: { url: string; name: string };
  warnings?: string[];
  problems?: string[];
}

export interface JobView {
  id: string;
  label: string;
  /** The name of the lot, screening or folder that it is about. */
  subject: string;
  touches: string[];
  progress: Progress | null;
  /** Null while it runs. */
  outcome: JobOutcome | null;
}

interface JobOrder<Result> extends Pick<JobView, 'label' | 'subject' | 'touches'> {
  /** The same for two requests that ask for the same thing. */
  request: string;
  describe: (result: Result) => JobOutcome;
}

type Follower = (line: TaskLine<unknown>) => void;

/** One piece of work under way, and whoever is waiting for it. */
export class Run<Result = unknown> {
  readonly followers = new Set<Follower>();
  /** Its last line. It never rejects. */
  readonly ended: Promise<{ result: Result } | { error: string }>;
  readonly #stopping = new AbortController();

  constructor(task: (work: JobWork) => Promise<Result>, onProgress?: (progress: Progress) => void) {
    const { signal } = this.#stopping;
    let last = { label: '', at: 0 };
    let hasEnded = false;
    const report = (progress: Progress): void => {
      // A task that failed may leave parts of itself running for a moment.
      if (hasEnded || (progress.label === last.label && Date.now() - last.at < PROGRESS_EVERY_MS)) return;
      last = { label: progress.label, at: Date.now() };
      for (const follower of this.followers) follower({ progress });
      onProgress?.(progress);
    };
    this.ended = Promise.try(task, { signal, report, isFollowed: () => this.followers.size > 0 })
      .finally(() => {
        hasEnded = true;
      })
      .then(
        (result) => ({ result }),
        (error: unknown) => ({ error: signal.aborted ? 'Cancelled.' : describeError(error) }),
      );
  }

  get isStopped(): boolean {
    return this.#stopping.signal.aborted;
  }

  stop(): void {
    this.#stopping.abort();
  }
}

interface Job {
  view: JobView;
  request: string;
  run: Run;
}

export class Jobs {
  readonly #runs = new Set<Run>();
  /** By id, oldest first. */
  readonly #jobs = new Map<string, Job>();
  readonly #onProgress: (progress: Progress | null) => void;

  /** `onProgress` follows the oldest job that is running, and gets null once there is none. */
  constructor(onProgress: (progress: Progress | null) => void) {
    this.#onProgress = onProgress;
  }

  startTask<Result>(
    task: (work: JobWork) => Promise<Result>,
    onProgress?: (progress: Progress) => void,
  ): Run<Result> {
    const run = new Run(task, onProgress);
    this.#runs.add(run);
    void run.ended.then(() => this.#runs.delete(run));
    return run;
  }

  /** Asking again for a job that is running, as a double click or a reload may, joins it. */
  startJob<Result>(
    { request, describe, ...names }: JobOrder<Result>,
    task: (work: JobWork) => Promise<Result>,
  ): Job {
    const same = this.#running().find((job) => job.request === request && !job.run.isStopped);
    if (same) return same;
    const view: JobView = { id: randomUUID(), ...names, progress: null, outcome: null };
    const run = this.startTask(task, (progress) => {
      view.progress = progress;
      this.#announce();
    });
    const job = { view, request, run };
    this.#jobs.set(view.id, job);
    this.#announce();
    void run.ended.then((end) => {
      const isKnown = run.followers.size > 0 || (run.isStopped && 'error' in end);
      this.#jobs.delete(view.id);
      if (!isKnown) this.#keep(job, 'error' in end ? { problems: [end.error] } : describe(end.result));
      this.#announce();
    });
    return job;
  }

  list(): JobView[] {
    return [...this.#jobs.values()].map(({ view }) => view);
  }

  stop(id: string): void {
    this.#jobs.get(id)?.run.stop();
  }

  /** Forgets a job that has ended. */
  dismiss(id: string): void {
    if (this.#jobs.get(id)?.view.outcome) this.#jobs.delete(id);
  }

  /** Resolves once every task and job has cleaned up. */
  async stopAll(): Promise<void> {
    for (const run of this.#runs) run.stop();
    await Promise.all([...this.#runs].map(({ ended }) => ended));
  }

  #keep(job: Job, outcome: JobOutcome): void {
    job.view.outcome = outcome;
    this.#jobs.set(job.view.id, job);
    const ended = this.list().filter((view) => view.outcome);
    for (const { id } of ended.slice(0, -MOST_ENDED_JOBS)) this.#jobs.delete(id);
  }

  #running(): Job[] {
    return [...this.#jobs.values()].filter(({ view }) => !view.outcome);
  }

  #announce(): void {
    const view = this.#running()[0]?.view;
    this.#onProgress(view ? (view.progress ?? { label: view.label, done: 0, total: null }) : null);
  }
}
