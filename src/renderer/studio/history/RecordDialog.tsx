import type { ReactElement } from 'react';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { MediaField } from '../forms/MediaField.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { upload } from '../forms/upload.ts';
import { usePicks } from '../forms/usePicks.ts';
import type { LotDialogProps } from '../lot/pair.ts';
import { changeLot } from '../queries.ts';

export function RecordDialog({ lot, onClose }: LotDialogProps): ReactElement {
  const picks = usePicks<'input'>();
  const submit = async (_: Typed, work: Work): Promise<void> => {
    if (!picks.picked.input) throw new Refusal('Choose the file first.');
    await changeLot(lot.key, 'ledger/record', { input: await upload(picks.picked.input, work) }, work);
  };
  return (
    <TaskDialog title="Record an entry" submitLabel="Record it" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        For a review that was held outside Sweatbox. The same rules decide, and an entry cannot be taken back.
      </p>
      <MediaField label="Entry" hint="The ledger's input, as JSON" isRecord {...picks.bind('input')} />
    </TaskDialog>
  );
}
