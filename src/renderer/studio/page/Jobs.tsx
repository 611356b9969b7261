// The one place that shows the server's slow work, whichever page or tab asked for it.
import { useQuery } from '@tanstack/react-query';
import { CircleCheck, Download, Hourglass, OctagonAlert } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import { counted } from '../../../common/words.ts';
import { Dialog, Notices } from '../../ui/index.ts';
import {
  api,
  jobsSeenThrough,
  LOOK_AGAIN_MS,
  PathOnDisk,
  queries,
  queryOf,
  type ResultOf,
  refresh,
  type Task,
  TaskState,
  useTask,
} from '../client/index.ts';
import './jobs.css';

type Job = ResultOf<typeof api.jobs.$get>[number];

const LOOK_AT_PROGRESS_MS = 500;
const MOST_SHOWN = 20;

/** In the bar of every page, for as long as a job runs or has an outcome that nobody has seen. */
export function JobsButton(): ReactElement {
  const jobs = useJobs();
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      {jobs.length > 0 && (
        <button type="button" className="button plain" onClick={() => setOpen(true)}>
          <Summary jobs={jobs} />
        </button>
      )}
      {isOpen && (
        <Dialog title="Jobs" onClose={close}>
          {jobs.length === 0 && <p className="quiet">Nothing is running.</p>}
          <ul className="plain-list jobs">
            {jobs.map((job) => (
              <JobItem key={job.id} job={job} onLeave={close} />
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}

/** A lot's job that is running, whichever page or tab started it. */
export function useRunningJob(lot: string, label: string): Omit<Task, 'start'> | undefined {
  const job = useJobs().find(
    (each) => !each.outcome && each.label === label && each.touches.includes(`lots/${lot}`),
  );
  const { start, error } = useTask();
  if (!job) return undefined;
  const stop = (): Promise<unknown> =>
    api.jobs[':id'].stop.$post({ param: { id: job.id } }).then(() => refresh(['jobs']));
  return {
    progress: job.progress ?? { label, done: 0, total: null },
    error,
    cancel: () => start('Stopping', stop),
  };
}

function useJobs(): Job[] {
  const { queryKey, queryFn } = queryOf(api.jobs, {});
  const { data = [], error } = useQuery({
    queryKey,
    queryFn: async (context) => {
      const last = queries.getQueryData<Job[]>(queryKey) ?? [];
      const next = await queryFn(context);
      // Nobody may be following a job that has just ended, and so nothing else would show what it changed.
      const ended = [
        ...last.filter(({ id, outcome }) => !outcome && !next.some((job) => job.id === id && !job.outcome)),
        ...next.filter(({ id, outcome }) => outcome && !last.some((job) => job.id === id)),
      ];
      void refresh(ended.flatMap(({ id, touches }) => (jobsSeenThrough.has(id) ? [] : touches)));
      return next;
    },
    refetchInterval: ({ state }) =>
      state.data?.some(({ outcome }) => !outcome) ? LOOK_AT_PROGRESS_MS : LOOK_AGAIN_MS,
  });
  // A server that has gone is running nothing.
  return error ? data.filter(({ outcome }) => outcome) : data;
}

function Summary({ jobs }: { jobs: Job[] }): ReactElement {
  const running = jobs.filter(({ outcome }) => !outcome).length;
  const failed = jobs.filter(({ outcome }) => outcome?.problems?.length).length;
  const { tone, Icon, words } = running
    ? { tone: 'open', Icon: Hourglass, words: `${counted(running, 'job')} running` }
    : failed
      ? { tone: 'bad', Icon: OctagonAlert, words: `${counted(failed, 'job')} with problems` }
      : { tone: 'good', Icon: CircleCheck, words: `${counted(jobs.length, 'job')} done` };
  return (
    <span className={`status ${tone}`}>
      <Icon />
      {words}
    </span>
  );
}

function JobItem({ job, onLeave }: { job: Job; onLeave: () => void }): ReactElement {
  const { id, label, subject, progress, outcome } = job;
  const task = useTask();
  const route = api.jobs[':id'];
  const ask = (label: string, send: typeof route.$delete | typeof route.stop.$post): void =>
    task.start(label, () => send({ param: { id } }).then(() => refresh(['jobs'])));
  const { problems = [], warnings = [] } = outcome ?? {};
  const untold = [...problems.slice(MOST_SHOWN), ...warnings.slice(MOST_SHOWN)].length;
  return (
    <li>
      <h3>
        {label} <bdi className="quiet">{subject}</bdi>
      </h3>
      {outcome ? (
        <>
          {problems.length === 0 && (
            <span className="status good">
              <CircleCheck />
              Done
            </span>
          )}
          {outcome.text && <p>{outcome.text}</p>}
          {outcome.path && <PathOnDisk path={outcome.path} />}
          <Notices tone="bad" lines={problems.slice(0, MOST_SHOWN)} />
          <Notices tone="caution" lines={warnings.slice(0, MOST_SHOWN)} />
          {untold > 0 && <p className="quiet">And {untold} more.</p>}
          <div className="actions">
            {outcome.page && (
              <Link href={outcome.page} className="button" onClick={onLeave}>
                Show
              </Link>
            )}
            {outcome.download && (
              <a href={outcome.download.url} download={outcome.download.name} className="button">
                <Download />
                Save
              </a>
            )}
            <button type="button" className="button" onClick={() => ask('Dismissing', route.$delete)}>
              Dismiss
            </button>
          </div>
        </>
      ) : (
        <TaskState
          task={{
            progress: progress ?? { label: 'Working', done: 0, total: null },
            error: null,
            cancel: () => ask('Stopping', route.stop.$post),
          }}
        />
      )}
      {task.error && <TaskState task={task} />}
    </li>
  );
}
