import { type ReactElement, type ReactNode, useState } from 'react';
import { parseFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { InputField, Notices } from '../../ui/index.ts';
import { follow, navigate, PathOnDisk, useFolder } from '../client/index.ts';
import {
  FolderField,
  LotChoice,
  OutcomeDialog,
  type SavedOutcome,
  TaskDialog,
  type Typed,
} from '../forms/index.ts';
import { pageOf, paramOf, screeningApi, useFreeName } from './queries.ts';

interface FilesDialogProps {
  screening: string;
  files: 'packets' | 'feedback';
  title: string;
  audience?: { names: string[]; replace: boolean };
  onClose: () => void;
  children: ReactNode;
}

/** Puts lots of the open folder into the screening that is named, or into a new one. */
export function LotsDialog({ into, onClose }: { into?: string; onClose: () => void }): ReactElement {
  const lots = useFolder({ isLive: false }).data?.lots.filter(({ takes }) => takes.length > 0) ?? [];
  const freeName = useFreeName();
  const [chosen, setChosen] = useState(new Set<string>());
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    if (chosen.size === 0) throw new Refusal('Tick the lots to screen.');
    const name = into ?? parseFolderName(typed('name') ?? '');
    await follow(screeningApi.add.$post({ param: paramOf(name), json: { lots: [...chosen] } }), work);
    navigate(pageOf(name));
  };
  return (
    <TaskDialog
      title="Screen lots from this folder"
      submitLabel="Add the shots"
      onSubmit={submit}
      onClose={onClose}
    >
      {!into && <InputField key={freeName} label="Name" name="name" defaultValue={freeName} required />}
      <p className="quiet">
        {lots.length > 0
          ? "Each lot's newest take is shown against its parent."
          : 'No lot here has a take yet. Import a hand-in instead.'}
      </p>
      {lots.length > 0 && <LotChoice lots={lots} chosen={chosen} onChange={setChosen} />}
    </TaskDialog>
  );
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
  const submit = async (typed: Typed, work: Work): Promise<SavedOutcome> => {
    const saved = await follow(
      screeningApi[files].$post({
        param: paramOf(screening),
        json: { ...audience, folder: typed('folder') },
      }),
      work,
    );
    const body = (
      <>
        <PathOnDisk path={saved.folder} />
        <Notices tone="bad" lines={saved.problems} />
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
