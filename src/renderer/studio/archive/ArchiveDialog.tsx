import { type ReactElement, useState } from 'react';
import { describeSize, type MadeBag } from '../../../common/archive.ts';
import type { LotSummary } from '../../../common/lot.ts';
import { parseFolderName, suggestFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField } from '../../ui/index.ts';
import { api, follow, PathOnDisk } from '../client/index.ts';
import {
  FolderField,
  LotChoice,
  More,
  OutcomeDialog,
  type SavedOutcome,
  type Typed,
} from '../forms/index.ts';
import { FoldedLines, lastUsed, NotFound } from './parts.tsx';

interface ArchiveDialogProps {
  lots: Pick<LotSummary, 'key' | 'title'>[];
  /** What the archive is named after. */
  subject: string;
  onClose: () => void;
}

export function ArchiveDialog({ lots, subject, onClose }: ArchiveDialogProps): ReactElement {
  const [chosen, setChosen] = useState(() => new Set(lots.map(({ key }) => key)));
  const today = new Date().toLocaleDateString('en-CA');
  const submit = async (typed: Typed, work: Work): Promise<SavedOutcome> => {
    if (chosen.size === 0) throw new Refusal('Tick the lots to archive.');
    const folder = (typed('folder') ?? '').replace(/^(["'])(.*)\1$/, '$2');
    const name = parseFolderName(typed('name') ?? '');
    const output = `${folder}/${typed('zip') ? `${name.replace(/\.zip$/i, '')}.zip` : name}`;
    const bag = await follow(
      api.archive.create.$post({ json: { lots: [...chosen], output, as_is: Boolean(typed('as_is')) } }),
      work,
    );
    Object.assign(lastUsed, { folder, bag: bag.path });
    return {
      title: bag.created ? 'Archived' : 'Already archived',
      warnings: bag.warnings,
      body: <Made bag={bag} />,
    };
  };
  return (
    <OutcomeDialog
      title={lots.length === 1 ? 'Archive the lot' : 'Archive lots'}
      submitLabel="Archive"
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="quiet">
        An archive holds every byte, is signed by this studio, and has a page that plays without Sweatbox.
      </p>
      {lots.length > 1 && <LotChoice lots={lots} chosen={chosen} onChange={setChosen} />}
      <FolderField label="Into the folder" defaultValue={lastUsed.folder} />
      <InputField
        label="Name"
        name="name"
        required
        defaultValue={`${suggestFolderName(subject.slice(0, 60))} ${today}`}
      />
      <CheckField name="zip" label="As one zip file" />
      <More>
        <CheckField name="as_is" label="Archive it as it is, even if it fails its own checks" />
      </More>
    </OutcomeDialog>
  );
}

function Made({ bag }: { bag: MadeBag }): ReactElement {
  return (
    <>
      <PathOnDisk path={bag.path} />
      <p>{describeSize(bag)}, all read back and checked.</p>
      <p className="quiet">
        Keep this key somewhere else. It shows who made the archive: <code>{bag.public_key}</code>
      </p>
      <FoldedLines label="Brought along from outside" lines={bag.carried} />
      <FoldedLines label="Left out" lines={bag.left_out} />
      <NotFound lots={bag.lots} />
    </>
  );
}
