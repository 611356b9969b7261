import { Archive } from 'lucide-react';
import type { ReactElement } from 'react';
import { Menu, type MenuItem } from '../../ui/Menu.tsx';
import type { Folder } from '../queries.ts';
import { ArchiveDialog } from './ArchiveDialog.tsx';
import { RestoreDialog } from './RestoreDialog.tsx';
import { VerifyDialog } from './VerifyDialog.tsx';

export function ArchiveMenu({ folder: { bag, lots, name, unread } }: { folder: Folder }): ReactElement {
  const items: MenuItem[] = [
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
  return (
    <Menu items={items}>
      <Archive />
      Archives
    </Menu>
  );
}
