import { ShieldAlert, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { type BagCheck, describeSigner, describeSize, hasOtherSigner } from '../../../common/archive.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { type Outcome, OutcomeDialog } from '../forms/OutcomeDialog.tsx';
import { More, type Typed } from '../forms/TaskDialog.tsx';
import { Place } from '../Place.tsx';
import { runTask } from '../server.ts';
import { type BagDialogProps, BagField, KeyField } from './fields.tsx';
import { Lines } from './Lines.tsx';
import { lastUsed } from './last-used.ts';
import { NotFound } from './NotFound.tsx';
import { OpenButton } from './OpenButton.tsx';

export function VerifyDialog({ bag, onClose }: BagDialogProps): ReactElement {
  const submit = async (typed: Typed, work: Work): Promise<Outcome> => {
    const check = await runTask<BagCheck>(
      'archive/verify',
      { bag: typed('bag') ?? '', key: typed('key') },
      work,
    );
    lastUsed.bag = check.path;
    const body = (
      <>
        <Place path={check.path} />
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
      <p className="quiet">Checks every file of a BagIt bag, and each lot's ledger and receipts.</p>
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
