import type { ReactElement } from 'react';
import type { MadeLot } from '../../../common/api.ts';
import { parseFolderName } from '../../../common/names.ts';
import type { Work } from '../../../common/work.ts';
import { InputField } from '../../ui/Field.tsx';
import { FolderField } from '../forms/FolderField.tsx';
import { CategoryField, FootageExtras, type FootageKey, typedReference } from '../forms/fields.tsx';
import { MediaField } from '../forms/MediaField.tsx';
import { More, TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { uploadAll } from '../forms/upload.ts';
import { usePicks } from '../forms/usePicks.ts';
import { navigate } from '../location.ts';
import { type Folder, refresh } from '../queries.ts';
import { runTask } from '../server.ts';

export interface RackDialogProps {
  folder: Folder;
  onClose: () => void;
}

export function NewLotDialog({ folder, onClose }: RackDialogProps): ReactElement {
  const picks = usePicks<FootageKey>();
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const request = {
      folder: typed('folder') ?? '',
      name: parseFolderName(typed('name') ?? ''),
      category: typed('category'),
      fps: typed('fps'),
      ...typedReference(typed),
      ...(await uploadAll(picks.picked, work)),
    };
    await goToLot(await runTask('lots', request, work));
  };
  return (
    <TaskDialog title="New lot" submitLabel="Make the lot" onSubmit={submit} onClose={onClose}>
      <InputField label="Name" name="name" placeholder="sc12 camel walk" required />
      <MediaField
        label="Footage"
        hint="Optional: the reference or animatic that you draw from. Your own takes come next"
        {...picks.bind('source')}
      />
      <FolderField label="Keep it in" defaultValue={folder.new_lots_in} />
      <More>
        <CategoryField />
        <FootageExtras picks={picks} />
      </More>
    </TaskDialog>
  );
}

export async function goToLot({ key }: MadeLot): Promise<void> {
  navigate(`/lots/${key}`);
  await refresh();
}
