import type { ReactElement, ReactNode } from 'react';
import type { HandedOut } from '../../../common/review/screening.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { Notice } from '../../ui/Notice.tsx';
import { FolderField } from '../forms/FolderField.tsx';
import { type Outcome, OutcomeDialog } from '../forms/OutcomeDialog.tsx';
import type { Typed } from '../forms/TaskDialog.tsx';
import { Place } from '../Place.tsx';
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
  const submit = async (typed: Typed, work: Work): Promise<Outcome> => {
    const request = { ...audience, folder: typed('folder') };
    const saved = await changeScreening<HandedOut>(screening, files, request, work);
    const body = (
      <>
        <Place path={saved.folder} />
        {saved.problems.map((problem) => (
          <Notice key={problem} tone="bad">
            {problem}
          </Notice>
        ))}
      </>
    );
    return { title: `${counted(saved.files.length, 'file')} saved`, warnings: saved.warnings, body };
  };
  return (
    <OutcomeDialog title={title} submitLabel="Save" onSubmit={submit} onClose={onClose}>
      {children}
      <FolderField label="Into the folder" defaultValue={`~/Sweatbox exports/${screening} ${files}`} />
    </OutcomeDialog>
  );
}
