import { type ReactElement, useEffect } from 'react';
import { refresh } from '../queries.ts';
import { runTask } from '../server.ts';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';

/** Draws the demo's next lot. Leaving the rack stops it, so that it never competes with playback. */
export function Easel(): ReactElement {
  const task = useTask();
  const { start } = task;
  useEffect(() => start('Drawing the demo', (work) => runTask('demo', {}, work).then(refresh)), [start]);
  return (
    <div className="easel">
      <TaskState task={task} />
    </div>
  );
}
