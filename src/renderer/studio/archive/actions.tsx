import { ShieldAlert, ShieldCheck } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { type BagCheck, describeSigner, describeSize, hasOtherSigner } from '../../../common/archive.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField, type MenuItem, Notice } from '../../ui/index.ts';
import { api, follow, type OpenFolder, PathOnDisk } from '../client/index.ts';
import { FolderField, More, OutcomeDialog, type SavedOutcome, type Typed } from '../forms/index.ts';
import { ArchiveDialog } from './ArchiveDialog.tsx';
import { type BagDialogProps, BagField, KeyField, Lines, lastUsed, NotFound, OpenButton } from './parts.tsx';

const DIALOGS = { Verify: VerifyDialog, Restore: RestoreDialog };

export function archiveItems({ bag, lots, name, unread }: OpenFolder): MenuItem[] {
  return [
    {
      label: 'Archive lots',
      hint: 'A signed copy that plays without Sweatbox',
      obstacle: unread > 0 ? 'The lots are still being read' : lots[0] ? undefined : 'There are no lots here',
      dialog: (onClose) => <ArchiveDialog lots={lots} subject={name} onClose={onClose} />,
    },
    {
      label: 'Verify an archive',
      hint: 'Find any missing, changed or extra file',
      dialog: (onClose) => <VerifyDialog bag={bag} onClose={onClose} />,
    },
    {
      label: 'Restore from an archive',
      hint: 'Get its lots back, byte for byte',
      dialog: (onClose) => <RestoreDialog bag={bag} onClose={onClose} />,
    },
  ];
}

/** Says why nothing on the page can be changed, and offers what can be done instead. */
export function BagNotice({ bag }: { bag: string }): ReactElement {
  const [opened, setOpened] = useState<keyof typeof DIALOGS | null>(null);
  const Opened = opened && DIALOGS[opened];
  const buttons = (Object.keys(DIALOGS) as (keyof typeof DIALOGS)[]).map((label) => (
    <button key={label} type="button" className="button" onClick={() => setOpened(label)}>
      {label}
    </button>
  ));
  return (
    <>
      <Notice tone="info" action={buttons}>
        This is an archive, open read-only. Restore it to work on it.
      </Notice>
      {Opened && <Opened bag={bag} onClose={() => setOpened(null)} />}
    </>
  );
}

function RestoreDialog({ bag, onClose }: BagDialogProps): ReactElement {
  const submit = async (typed: Typed, work: Work): Promise<SavedOutcome> => {
    const places = { bag: typed('bag') ?? '', output: typed('folder') ?? '' };
    const restored = await follow(
      api.archive.restore.$post({
        json: { ...places, key: typed('key'), lot: typed('lot'), all: Boolean(typed('all')) },
      }),
      work,
    );
    const body = (
      <>
        <PathOnDisk path={restored.path} />
        <p>{describeSize(restored)}, all read back and checked.</p>
        {restored.lots.length > 0 && <OpenButton label="Open it" path={restored.path} onOpened={onClose} />}
      </>
    );
    return { title: restored.created ? 'Restored' : 'Already restored', warnings: restored.warnings, body };
  };
  return (
    <OutcomeDialog title="Restore from an archive" submitLabel="Restore" onSubmit={submit} onClose={onClose}>
      <p className="quiet">The archive is checked first, and nothing is ever overwritten.</p>
      <BagField bag={bag} />
      <FolderField label="Into a new or empty folder" defaultValue="" placeholder="~/Shots/restored" />
      <More>
        <InputField
          label="Only this lot"
          hint="Its folder's name. It is restored even if another lot is damaged"
          name="lot"
        />
        <CheckField name="all" label="Everything, with the files from outside the lots" />
        <KeyField />
      </More>
    </OutcomeDialog>
  );
}

export function VerifyDialog({ bag, onClose }: BagDialogProps): ReactElement {
  const submit = async (typed: Typed, work: Work): Promise<SavedOutcome> => {
    const check = await follow(
      api.archive.verify.$post({ json: { bag: typed('bag') ?? '', key: typed('key') } }),
      work,
    );
    lastUsed.bag = check.path;
    const body = (
      <>
        <PathOnDisk path={check.path} />
        {check.ok ? <Sound check={check} /> : <Faulty check={check} />}
        {check.lots.length > 0 && check.path !== bag && (
          <OpenButton label="Open it read-only" path={check.path} onOpened={onClose} />
        )}
      </>
    );
    return {
      title: check.ok
        ? 'The archive is sound'
        : hasOtherSigner(check)
          ? 'Another key signed the archive'
          : 'The archive is damaged',
      warnings: check.warnings,
      body,
    };
  };
  return (
    <OutcomeDialog title="Verify an archive" submitLabel="Verify" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        Checks that no file is missing or changed, and that every decision is as it was recorded.
      </p>
      <BagField bag={bag} />
      <More>
        <KeyField />
      </More>
    </OutcomeDialog>
  );
}

function Sound({ check }: { check: BagCheck }): ReactElement {
  return (
    <>
      <p className="status good">
        <ShieldCheck />
        Complete and unchanged: {describeSize(check)}.
      </p>
      <p className="quiet">{describeSigner(check)}</p>
      <NotFound lots={check.lots} />
    </>
  );
}

function Faulty({ check }: { check: BagCheck }): ReactElement {
  const { problems } = check;
  const remedy = hasOtherSigner(check)
    ? 'Ask its maker which key is theirs.'
    : 'Take missing or changed files from another copy, and move extra ones out.';
  return (
    <>
      <p className="status bad">
        <ShieldAlert />
        {counted(problems.length, 'problem')}. {remedy}
      </p>
      <Lines label="Problems" lines={problems.map(({ message }) => message)} />
    </>
  );
}
