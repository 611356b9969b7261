import type { ReactElement } from 'react';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { follow, lotApi } from '../client/index.ts';
import type { LotDialogProps } from '../desk/index.ts';
import {
  FootageExtras,
  type FootageKey,
  MASKS_HINT,
  MEDIA_HINT,
  MediaField,
  More,
  TaskDialog,
  type Typed,
  typedReference,
  uploadAll,
  usePicks,
} from '../forms/index.ts';

export function FootageDialog({ lot, onClose }: LotDialogProps): ReactElement {
  const picks = usePicks<FootageKey>();
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    if (!picks.picked.source) throw new Refusal('Choose the footage first.');
    await follow(
      lotApi.footage.$post({
        param: { lot: lot.key },
        json: {
          fps: typed('fps'),
          ...typedReference(typed),
          ...(await uploadAll(picks.picked, work)),
        },
      }),
      work,
    );
  };
  return (
    <TaskDialog title="Add footage" submitLabel="Add the footage" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        What the takes are drawn from: a reference clip, an animatic or a blocking pass.
      </p>
      <MediaField label="Footage" hint={MEDIA_HINT} {...picks.bind('source')} />
      <More>
        <FootageExtras picks={picks} />
      </More>
    </TaskDialog>
  );
}

export function MasksDialog({ lot, onClose }: LotDialogProps): ReactElement {
  const picks = usePicks<'masks'>();
  const submit = async (_: Typed, work: Work): Promise<void> => {
    if (!picks.picked.masks) throw new Refusal('Choose the masks first.');
    await follow(
      lotApi.footage.$post({ param: { lot: lot.key }, json: await uploadAll(picks.picked, work) }),
      work,
    );
  };
  return (
    <TaskDialog title="Add masks" submitLabel="Add the masks" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        Masks show where the subject is in the footage. With them, each take's pose, path and contacts are
        tested against it. To make them from a click instead, open the Subject tab.
      </p>
      <MediaField label="Masks" hint={MASKS_HINT} {...picks.bind('masks')} />
    </TaskDialog>
  );
}
