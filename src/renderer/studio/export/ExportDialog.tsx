import type { ReactElement, ReactNode } from 'react';
import type { Requests } from '../../../common/formats/requests.ts';
import type { Exported, Work } from '../../../common/work.ts';
import { follow, lotApi, PathOnDisk } from '../client/index.ts';
import type { LotDialogProps } from '../desk/index.ts';
import { FolderField, OutcomeDialog, type SavedOutcome, TakeSelect, type Typed } from '../forms/index.ts';

export interface ExportProps extends LotDialogProps {
  take: string | undefined;
}

interface ExportDialogProps extends ExportProps {
  format: Requests['export']['format'];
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
  const submit = async (typed: Typed, work: Work): Promise<SavedOutcome> => {
    const folder = typed('folder') ?? '';
    const written = await follow(
      lotApi.export.$post({
        param: { lot: lot.key },
        json: { format, folder, take: typed('take'), ...choices?.(typed) },
      }),
      work,
    );
    lastFolder = folder;
    return exportOutcome(written);
  };
  return (
    <OutcomeDialog title={title} submitLabel="Export" onSubmit={submit} onClose={onClose}>
      {children}
      {isOfTake && <TakeSelect label="Take" name="take" takes={lot.takes} defaultValue={take} />}
      <FolderField label="Into the folder" defaultValue={lastFolder} />
    </OutcomeDialog>
  );
}

export function exportOutcome({ path, warnings }: Exported, title: string = 'Exported'): SavedOutcome {
  return { title, warnings, body: <PathOnDisk path={path} /> };
}
