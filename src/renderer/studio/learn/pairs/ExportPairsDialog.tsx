import { type ReactElement, useRef, useState } from 'react';
import type { DataCard } from '../../../../common/formats/data-card.ts';
import type { ExportedPairs } from '../../../../common/learn/pairs.ts';
import type { Work } from '../../../../common/work.ts';
import { Written } from '../../export/ExportDialog.tsx';
import { FolderField } from '../../forms/FolderField.tsx';
import { TaskDialog, type Typed } from '../../forms/TaskDialog.tsx';
import { runTask } from '../../server.ts';

let lastFolder = '~/Sweatbox exports';

export function ExportPairsDialog({
  split,
  onClose,
}: {
  split: DataCard['split'];
  onClose: () => void;
}): ReactElement {
  const written = useRef<ExportedPairs>(null);
  const [shown, setShown] = useState<ExportedPairs | null>(null);
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const request = {
      folder: typed('folder') ?? '',
      seed: split.seed,
      held_out_percent: split.held_out_percent,
    };
    written.current = await runTask<ExportedPairs>('pairs', request, work);
    lastFolder = request.folder;
  };
  if (shown) return <Written path={shown.path} warnings={shown.warnings} onClose={onClose} />;
  return (
    <TaskDialog
      title="Export pairs"
      submitLabel="Export"
      onSubmit={submit}
      onClose={() => (written.current ? setShown(written.current) : onClose())}
    >
      <FolderField label="Into the folder" defaultValue={lastFolder} />
    </TaskDialog>
  );
}
