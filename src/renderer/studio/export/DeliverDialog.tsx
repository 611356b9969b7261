import type { ReactElement } from 'react';
import type { Work } from '../../../common/work.ts';
import { CheckField } from '../../ui/index.ts';
import { api, follow } from '../client/index.ts';
import { FolderField, OutcomeDialog, type SavedOutcome, type Typed } from '../forms/index.ts';
import { exportOutcome } from './ExportDialog.tsx';

/** `film` is the name of the open folder. */
export function DeliverDialog({ film, onClose }: { film: string; onClose: () => void }): ReactElement {
  const submit = async (typed: Typed, work: Work): Promise<SavedOutcome> => {
    const json = {
      folder: typed('folder') ?? '',
      burn_in: Boolean(typed('burn_in')),
      semicolons: Boolean(typed('semicolons')),
    };
    return exportOutcome(await follow(api.deliver.$post({ json }), work), 'Delivered');
  };
  return (
    <OutcomeDialog title="Deliver the film" submitLabel="Deliver" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        This writes a folder that you can send or move. It has a movie of the cut, a timeline for an editor,
        each take as it was handed in, and the notes. Shots that are not approved are included, and listed as
        such.
      </p>
      <FolderField label="Folder to write" defaultValue={`~/Sweatbox exports/${film} delivery`} />
      <CheckField name="burn_in" label="Write the shot, take and frame on the movie" />
      <CheckField name="semicolons" label="My spreadsheet writes a half as 0,5" />
    </OutcomeDialog>
  );
}
