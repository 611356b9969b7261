import type { ReactElement } from 'react';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { MASKS_HINT } from '../forms/fields.tsx';
import { MediaField } from '../forms/MediaField.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { uploadAll } from '../forms/upload.ts';
import { usePicks } from '../forms/usePicks.ts';
import { changeLot } from '../queries.ts';
import type { LotDialogProps } from './pair.ts';

export function MasksDialog({ lot, onClose }: LotDialogProps): ReactElement {
  const picks = usePicks<'masks'>();
  const submit = async (_: Typed, work: Work): Promise<void> => {
    if (!picks.picked.masks) throw new Refusal('Choose the masks first.');
    await changeLot(lot.key, 'footage', await uploadAll(picks.picked, work), work);
  };
  return (
    <TaskDialog title="Add masks" submitLabel="Add the masks" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        Masks show where the subject is in the footage. With them, each take's pose, path and contacts are
        tested against it. A lot keeps its masks for good.
      </p>
      <MediaField label="Masks" hint={MASKS_HINT} {...picks.bind('masks')} />
    </TaskDialog>
  );
}
