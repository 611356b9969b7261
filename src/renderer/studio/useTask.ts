import { useCallback, useEffect, useRef, useState } from 'react';
import type { Progress, Work } from '../../common/work.ts';

export interface Task {
  /** Null while nothing runs. */
  progress: Progress | null;
  error: string | null;
  /** Cancels whatever this task was running, and runs `job`. */
  start: (label: string, job: (work: Work) => Promise<unknown>) => void;
  cancel: () => void;
}

/** One long job at a time, cancelled when its component goes away. */
export function useTask(): Task {
  const [state, setState] = useState<Pick<Task, 'progress' | 'error'>>({ progress: null, error: null });
  const running = useRef<AbortController>(null);

  const cancel = useCallback(() => {
    running.current?.abort();
    setState({ progress: null, error: null });
  }, []);

  const start = useCallback<Task['start']>((label, job) => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    const show = (progress: Progress | null, error: string | null = null): void => {
      if (!signal.aborted) setState({ progress, error });
    };
    show({ label, done: 0, total: null });
    job({ signal, report: show }).then(
      () => show(null),
      (error: Error) => show(null, error.message),
    );
  }, []);

  useEffect(() => () => running.current?.abort(), []);
  return { ...state, start, cancel };
}
