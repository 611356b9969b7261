import type { ReactElement } from 'react';
import type { Work } from '../../../common/work.ts';
import { CategoryField } from '../forms/fields.tsx';
import { MediaField } from '../forms/MediaField.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { uploadAll } from '../forms/upload.ts';
import { usePicks } from '../forms/usePicks.ts';
import type { LotDialogProps } from '../lot/pair.ts';
import { changeLot } from '../queries.ts';

/** Sets a lot's category, and gives it the doodle that it lacks. */
export function CategoryDialog({ lot, onClose }: LotDialogProps): ReactElement {
  const picks = usePicks<'design'>();
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const request = { category: typed('category'), ...(await uploadAll(picks.picked, work)) };
    await changeLot(lot.key, 'category', request, work);
  };
  return (
    <TaskDialog title="The character" submitLabel="Save" onSubmit={submit} onClose={onClose}>
      <CategoryField category={lot.category} />
      {!lot.doodle && (
        <MediaField
          label="Doodle"
          hint="The character's design, as JSON"
          isRecord
          {...picks.bind('design')}
        />
      )}
    </TaskDialog>
  );
}
