import { type ReactElement, useCallback, useEffect, useRef, useState } from 'react';
import type { Progress, Work } from '../../../common/work.ts';
import { Meter, Notice } from '../../ui/index.ts';
import { sendAll } from './saving.ts';
import { STOPPED } from './server.ts';

export interface Task {
  /** Null while nothing runs. */
  progress: Progress | null;
  error: string | null;
  /** Lets go of whatever this task was following, and follows `run`. */
  start: (label: string, run: (work: Work) => Promise<unknown>) => void;
  cancel: () => void;
}

/** Follows one request at a time, until its component goes away. Only `cancel` stops a job. */
export function useTask(): Task {
  const [state, setState] = useState<Pick<Task, 'progress' | 'error'>>({ progress: null, error: null });
  const running = useRef<AbortController>(null);

  const cancel = useCallback(() => {
    running.current?.abort(STOPPED);
    setState({ progress: null, error: null });
  }, []);

  const start = useCallback<Task['start']>((label, run) => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    const show = (progress: Progress | null, error: string | null = null): void => {
      if (!signal.aborted) setState({ progress, error });
    };
    show({ label, done: 0, total: null });
    // The work reads the lot, which must first have the keys and points that are on the screen.
    sendAll()
      .then(() => run({ signal, report: show }))
      .then(
        () => show(null),
        (error: Error) => show(null, error.message),
      );
  }, []);

  useEffect(() => () => running.current?.abort(), []);
  return { ...state, start, cancel };
}

/** A task's progress with a way to stop it, or why it failed. */
export function TaskState({ task }: { task: Omit<Task, 'start'> }): ReactElement | null {
  if (task.error) return <Notice tone="bad">{task.error}</Notice>;
  if (!task.progress) return null;
  const { label, done, total } = task.progress;
  return (
    <div className="task-state">
      <Meter label={`${label}…`} share={total ? done / total : null} />
      <button type="button" className="button" onClick={task.cancel}>
        Stop
      </button>
    </div>
  );
}
