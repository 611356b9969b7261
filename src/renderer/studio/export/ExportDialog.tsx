import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import type { Exported } from '../../../common/api.ts';
import type { Requests } from '../../../common/formats/requests.ts';
import type { Work } from '../../../common/work.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { FolderField } from '../forms/FolderField.tsx';
import { TakeSelect } from '../forms/TakeSelect.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import type { LotDialogProps } from '../lot/pair.ts';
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
  const written = useRef<Exported>(null);
  const [shown, setShown] = useState<Exported | null>(null);
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const request = { folder: typed('folder') ?? '', take: typed('take'), ...choices?.(typed) };
    written.current = await runTask<Exported>(`lots/${lot.key}/export/${format}`, request, work);
    lastFolder = request.folder;
  };
  if (shown) return <Written {...shown} onClose={onClose} />;
  return (
    <TaskDialog
      title={title}
      submitLabel="Export"
      onSubmit={submit}
      onClose={() => (written.current ? setShown(written.current) : onClose())}
    >
      {children}
      {isOfTake && <TakeSelect label="Take" name="take" takes={lot.takes} defaultValue={take} />}
      <FolderField label="Into the folder" defaultValue={lastFolder} />
    </TaskDialog>
  );
}

export function Written({
  title = 'Exported',
  path,
  warnings,
  onClose,
}: Exported & { title?: string; onClose: () => void }): ReactElement {
  return (
    <Dialog title={title} onClose={onClose}>
      <form className="form" method="dialog">
        <bdi className="exported-path">{path}</bdi>
        {warnings.map((warning) => (
          <Notice key={warning} tone="caution">
            {warning}
          </Notice>
        ))}
        <button type="submit" className="button primary">
          Done
        </button>
      </form>
    </Dialog>
  );
}
