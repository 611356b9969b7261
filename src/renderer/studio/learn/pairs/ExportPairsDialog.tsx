import type { ReactElement } from 'react';
import type { DataCard } from '../../../../common/formats/data-card.ts';
import type { ExportedPairs } from '../../../../common/learn/pairs.ts';
import type { Work } from '../../../../common/work.ts';
import { FolderField } from '../../forms/FolderField.tsx';
import { type Outcome, OutcomeDialog } from '../../forms/OutcomeDialog.tsx';
import type { Typed } from '../../forms/TaskDialog.tsx';
import { Place } from '../../Place.tsx';
import { runTask } from '../../server.ts';

let lastFolder = '~/Sweatbox exports';

export function ExportPairsDialog({
  split,
  onClose,
}: {
  split: DataCard['split'];
  onClose: () => void;
}): ReactElement {
  const submit = async (typed: Typed, work: Work): Promise<Outcome> => {
    const request = {
      folder: typed('folder') ?? '',
      seed: split.seed,
      held_out_percent: split.held_out_percent,
    };
    const { path, warnings } = await runTask<ExportedPairs>('pairs', request, work);
    lastFolder = request.folder;
    return { title: 'Exported', warnings, body: <Place path={path} /> };
  };
  return (
    <OutcomeDialog title="Export pairs" submitLabel="Export" onSubmit={submit} onClose={onClose}>
      <FolderField label="Into the folder" defaultValue={lastFolder} />
    </OutcomeDialog>
  );
}
