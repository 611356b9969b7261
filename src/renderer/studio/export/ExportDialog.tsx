import type { ReactElement, ReactNode } from 'react';
import type { Exported } from '../../../common/api.ts';
import type { Requests } from '../../../common/formats/requests.ts';
import type { Work } from '../../../common/work.ts';
import { FolderField } from '../forms/FolderField.tsx';
import { type Outcome, OutcomeDialog } from '../forms/OutcomeDialog.tsx';
import { TakeSelect } from '../forms/TakeSelect.tsx';
import type { Typed } from '../forms/TaskDialog.tsx';
import type { LotDialogProps } from '../lot/pair.ts';
import { Place } from '../Place.tsx';
import { runTask } from '../server.ts';

export interface ExportProps extends LotDialogProps {
  take: string | undefined;
}

interface ExportDialogProps extends ExportProps {
  /** Its route, under the lot's export/. */
  format: string;
  title: string;
  /** Asks which take. */
  isOfTake?: boolean;
  children?: ReactNode;
  /** What the fields among the children add to the request. */
  choices?: (typed: Typed) => Partial<Requests['export']>;
}

let lastFolder = '~/Sweatbox exports';

/** Asks for a folder, has the export written there, and then says where it is. */
export function ExportDialog(props: ExportDialogProps): ReactElement {
  const { lot, take, format, title, isOfTake, children, choices, onClose } = props;
  const submit = async (typed: Typed, work: Work): Promise<Outcome> => {
    const request = { folder: typed('folder') ?? '', take: typed('take'), ...choices?.(typed) };
    const written = await runTask<Exported>(`lots/${lot.key}/export/${format}`, request, work);
    lastFolder = request.folder;
    return outcomeOf(written);
  };
  return (
    <OutcomeDialog title={title} submitLabel="Export" onSubmit={submit} onClose={onClose}>
      {children}
      {isOfTake && <TakeSelect label="Take" name="take" takes={lot.takes} defaultValue={take} />}
      <FolderField label="Into the folder" defaultValue={lastFolder} />
    </OutcomeDialog>
  );
}

export function outcomeOf({ path, warnings }: Exported, title: string = 'Exported'): Outcome {
  return { title, warnings, body: <Place path={path} /> };
}
