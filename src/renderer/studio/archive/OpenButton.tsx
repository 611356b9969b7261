import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { navigate } from '../location.ts';
import { refresh } from '../queries.ts';
import { runTask } from '../server.ts';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';

interface OpenButtonProps {
  label: string;
  path: string;
  onOpened: () => void;
}

export function OpenButton({ label, path, onOpened }: OpenButtonProps): ReactElement {
  const task = useTask();
  const open = (): void =>
    task.start('Opening', async (work) => {
      await runTask('folder', { path }, work);
      navigate('/');
      await refresh();
      onOpened();
    });
  return (
    <>
      <div className="actions">
        <button type="button" className="button" onClick={open}>
          <FolderOpen />
          {label}
        </button>
      </div>
      <TaskState task={task} />
    </>
  );
}
