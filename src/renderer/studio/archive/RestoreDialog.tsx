import type { ReactElement } from 'react';
import { describeSize, type Restored } from '../../../common/archive.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField } from '../../ui/Field.tsx';
import { FolderField } from '../forms/FolderField.tsx';
import { type Outcome, OutcomeDialog } from '../forms/OutcomeDialog.tsx';
import { More, type Typed } from '../forms/TaskDialog.tsx';
import { Place } from '../Place.tsx';
import { runTask } from '../server.ts';
import { type BagDialogProps, BagField, KeyField } from './fields.tsx';
import { OpenButton } from './OpenButton.tsx';

export function RestoreDialog({ bag, onClose }: BagDialogProps): ReactElement {
  const submit = async (typed: Typed, work: Work): Promise<Outcome> => {
    const places = { bag: typed('bag') ?? '', output: typed('folder') ?? '' };
    const request = { ...places, key: typed('key'), lot: typed('lot'), all: Boolean(typed('all')) };
    const restored = await runTask<Restored>('archive/restore', request, work);
    const body = (
      <>
        <Place path={restored.path} />
        <p>{describeSize(restored)}, all read back and checked.</p>
        {restored.lots.length > 0 && <OpenButton label="Open it" path={restored.path} onOpened={onClose} />}
      </>
    );
    return { title: restored.created ? 'Restored' : 'Already restored', warnings: restored.warnings, body };
  };
  return (
    <OutcomeDialog title="Restore from an archive" submitLabel="Restore" onSubmit={submit} onClose={onClose}>
      <p className="quiet">The archive is checked first, and nothing is ever overwritten.</p>
      <BagField bag={bag} />
      <FolderField label="Into a new or empty folder" defaultValue="" placeholder="~/Shots/restored" />
      <More>
        <InputField
          label="Only this lot"
          hint="Its folder's name. It is restored even if another lot is damaged"
          name="lot"
        />
        <CheckField name="all" label="Everything, with the files from outside the lots" />
        <KeyField />
      </More>
    </OutcomeDialog>
  );
}
