import { Archive } from 'lucide-react';
import { type ReactElement, useId, useState } from 'react';
import type { Folder } from '../queries.ts';
import { ArchiveDialog } from './ArchiveDialog.tsx';
import { RestoreDialog } from './RestoreDialog.tsx';
import { VerifyDialog } from './VerifyDialog.tsx';
import '../export/export.css';

const ITEMS = [
  ['create', 'Archive lots', 'A signed copy that plays without Sweatbox'],
  ['verify', 'Verify an archive', 'Find any missing, changed or extra file'],
  ['restore', 'Restore from an archive', 'Get its lots back, byte for byte'],
] as const;

export function ArchiveMenu({ folder }: { folder: Folder }): ReactElement {
  const menuId = useId();
  const [chosen, setChosen] = useState<(typeof ITEMS)[number][0] | null>(null);
  const { bag, lots, name, unread } = folder;
  const onClose = (): void => setChosen(null);
  const obstacle =
    unread > 0 ? 'The lots are still being read' : lots.length === 0 && 'There are no lots here';
  return (
    <>
      <button type="button" className="button plain export-button" popoverTarget={menuId}>
        <Archive />
        Archives
      </button>
      <ul id={menuId} className="export-menu" popover="auto">
        {ITEMS.map(([item, label, hint]) => {
          const hindrance = item === 'create' && obstacle;
          return (
            <li key={item}>
              <button
                type="button"
                disabled={Boolean(hindrance)}
                popoverTarget={menuId}
                onClick={() => setChosen(item)}
              >
                {label}
                <small className="quiet">{hindrance || hint}</small>
              </button>
            </li>
          );
        })}
      </ul>
      {chosen === 'create' && <ArchiveDialog lots={lots} subject={name} onClose={onClose} />}
      {chosen === 'verify' && <VerifyDialog bag={bag} onClose={onClose} />}
      {chosen === 'restore' && <RestoreDialog bag={bag} onClose={onClose} />}
    </>
  );
}
