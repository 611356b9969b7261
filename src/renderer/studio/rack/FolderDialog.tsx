import { Folder, Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Work } from '../../../common/work.ts';
import { FolderField } from '../forms/FolderField.tsx';
import { TaskDialog } from '../forms/TaskDialog.tsx';
import { refresh } from '../queries.ts';
import { runTask } from '../server.ts';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';
import type { RackDialogProps } from './NewLotDialog.tsx';

export function FolderDialog({ folder, onClose }: RackDialogProps): ReactElement {
  const task = useTask();
  const places = [...folder.recent, ...(folder.is_demo ? [] : [null])];
  const openPlace = (path: string | null): void =>
    task.start('Opening', (work) => open(path, work).then(onClose));
  return (
    <TaskDialog
      title="Open a folder of lots"
      submitLabel="Open"
      onSubmit={(typed, work) => open(typed('folder') ?? '', work)}
      onClose={onClose}
    >
      <FolderField label="Folder" orZip defaultValue={folder.is_demo ? '' : folder.path} />
      <ul className="plain-list recent" aria-label="Recent folders">
        {places.map((path) => (
          <li key={path}>
            <button type="button" className="button plain" onClick={() => openPlace(path)}>
              {path === null ? <Sparkles /> : <Folder />}
              {path ?? 'The demo'}
            </button>
          </li>
        ))}
      </ul>
      <TaskState task={task} />
    </TaskDialog>
  );
}

async function open(path: string | null, work: Work): Promise<void> {
  await runTask('folder', { path }, work);
  await refresh();
}
