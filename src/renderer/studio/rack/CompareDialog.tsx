import type { ReactElement } from 'react';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { FolderField } from '../forms/FolderField.tsx';
import { AuthorField, CriticsField, MEDIA_HINT, RateField } from '../forms/fields.tsx';
import { MediaField } from '../forms/MediaField.tsx';
import { More, TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { upload, uploadAll } from '../forms/upload.ts';
import { usePicks } from '../forms/usePicks.ts';
import { runTask } from '../server.ts';
import { goToLot, type RackDialogProps } from './NewLotDialog.tsx';

export function CompareDialog({ folder, onClose }: RackDialogProps): ReactElement {
  const picks = usePicks<'before' | 'after' | 'source'>();
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const { before, after, source } = picks.picked;
    if (!before || !after) throw new Refusal('Choose both the old take and the new one.');
    const request = {
      folder: typed('folder') ?? '',
      author: typed('author'),
      fps: typed('fps'),
      critics: Number(typed('critics')),
      before: await upload(before, work),
      after: await upload(after, work),
      ...(await uploadAll({ source }, work)),
    };
    await goToLot(await runTask('comparisons', request, work));
  };
  return (
    <TaskDialog
      title="Compare two takes"
      submitLabel="Open a blind round"
      onSubmit={submit}
      onClose={onClose}
    >
      <MediaField label="Old take" hint={MEDIA_HINT} {...picks.bind('before')} />
      <MediaField label="New take" hint={MEDIA_HINT} {...picks.bind('after')} />
      <MediaField
        label="Footage"
        hint="Optional, but no take is accepted without it"
        {...picks.bind('source')}
      />
      <FolderField label="Keep it in" defaultValue={folder.new_lots_in} />
      <More>
        <div className="form-row">
          <AuthorField author={folder.author} />
          <CriticsField seats={1} />
          <RateField />
        </div>
      </More>
    </TaskDialog>
  );
}
