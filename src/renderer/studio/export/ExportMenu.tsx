import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LotPageView } from '../../../common/lot.ts';
import { Menu, type MenuItem } from '../../ui/Menu.tsx';
import { EXPORT_ITEMS } from './items.tsx';

/** `take` is the one on screen. */
export function ExportMenu({ lot, take }: { lot: LotPageView; take: string | undefined }): ReactElement {
  const items = EXPORT_ITEMS.map(
    ({ label, hint, needsTake, dialog }): MenuItem => ({
      label,
      hint,
      obstacle: needsTake && take === undefined ? 'Add a take first' : undefined,
      dialog: (onClose) => dialog({ lot, take, onClose }),
    }),
  );
  return (
    <Menu items={items}>
      <Download />
      Export
    </Menu>
  );
}
