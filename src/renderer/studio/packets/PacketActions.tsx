import { type ReactElement, useState } from 'react';
import type { RoundStatus } from '../../../common/api.ts';
import { ImportDialog } from './ImportDialog.tsx';
import { PacketDialog } from './PacketDialog.tsx';

export function PacketActions({ lotKey, round }: { lotKey: string; round: RoundStatus }): ReactElement {
  const [opened, setOpened] = useState<'packet' | 'import' | null>(null);
  const close = (): void => setOpened(null);
  return (
    <>
      <div className="joined-buttons">
        <button type="button" className="button" onClick={() => setOpened('packet')}>
          Save a packet
        </button>
        <button type="button" className="button" onClick={() => setOpened('import')}>
          Import verdicts
        </button>
      </div>
      {opened === 'packet' && <PacketDialog lotKey={lotKey} round={round} onClose={close} />}
      {opened === 'import' && <ImportDialog onClose={close} />}
    </>
  );
}
