import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import type { HandedOut } from '../../../common/review/screening.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { FolderField } from '../forms/FolderField.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { changeScreening } from './queries.ts';

interface FilesDialogProps {
  screening: string;
  files: 'packets' | 'feedback';
  title: string;
  audience?: { names: string[]; replace: boolean };
  onClose: () => void;
  children: ReactNode;
}

/** Has a file for each person written into a folder, and then says what came of it. */
export function FilesDialog({
  screening,
  files,
  title,
  audience,
  onClose,
  children,
}: FilesDialogProps): ReactElement {
  const written = useRef<HandedOut>(null);
  const [shown, setShown] = useState<HandedOut | null>(null);
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    written.current = await changeScreening<HandedOut>(
      screening,
      files,
      { ...audience, folder: typed('folder') },
      work,
    );
  };
  if (!shown) {
    return (
      <TaskDialog
        title={title}
        submitLabel="Save"
        onSubmit={submit}
        onClose={() => (written.current ? setShown(written.current) : onClose())}
      >
        {children}
        <FolderField label="Into the folder" defaultValue={`~/Sweatbox exports/${screening} ${files}`} />
      </TaskDialog>
    );
  }
  return (
    <Dialog title={`${counted(shown.files.length, 'file')} saved`} onClose={onClose}>
      <form className="form" method="dialog">
        <bdi className="exported-path">{shown.folder}</bdi>
        {shown.problems.map((problem) => (
          <Notice key={problem} tone="bad">
            {problem}
          </Notice>
        ))}
        {shown.warnings.map((warning) => (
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
