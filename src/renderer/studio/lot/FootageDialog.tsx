import type { ReactElement } from 'react';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { FootageExtras, type FootageKey, MEDIA_HINT, typedReference } from '../forms/fields.tsx';
import { MediaField } from '../forms/MediaField.tsx';
import { More, TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { uploadAll } from '../forms/upload.ts';
import { usePicks } from '../forms/usePicks.ts';
import { changeLot } from '../queries.ts';
import type { LotDialogProps } from './pair.ts';

export function FootageDialog({ lot, onClose }: LotDialogProps): ReactElement {
  const picks = usePicks<FootageKey>();
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    if (!picks.picked.source) throw new Refusal('Choose the footage first.');
    const request = {
      fps: typed('fps'),
      ...typedReference(typed),
      ...(await uploadAll(picks.picked, work)),
    };
    await changeLot(lot.key, 'footage', request, work);
  };
  return (
    <TaskDialog title="Add footage" submitLabel="Add the footage" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        What the takes are drawn from: a reference clip, an animatic or a blocking pass. A lot keeps its
        footage for good.
      </p>
      <MediaField label="Footage" hint={MEDIA_HINT} {...picks.bind('source')} />
      <More>
        <FootageExtras picks={picks} />
      </More>
    </TaskDialog>
  );
}
