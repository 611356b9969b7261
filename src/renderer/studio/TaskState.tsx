import type { ReactElement } from 'react';
import { Meter } from '../ui/Meter.tsx';
import { Notice } from '../ui/Notice.tsx';
import type { Task } from './useTask.ts';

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
