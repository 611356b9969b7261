import { type ReactElement, useState } from 'react';
import { Notice } from '../../ui/Notice.tsx';
import { RestoreDialog } from './RestoreDialog.tsx';
import { VerifyDialog } from './VerifyDialog.tsx';

const DIALOGS = { Verify: VerifyDialog, Restore: RestoreDialog };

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
