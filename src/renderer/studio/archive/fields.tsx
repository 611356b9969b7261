import type { ReactElement } from 'react';
import { InputField } from '../../ui/Field.tsx';
import { FolderField } from '../forms/FolderField.tsx';
import { lastUsed } from './last-used.ts';

export interface BagDialogProps {
  /** The archive that is open, if one is. */
  bag: string | null;
  onClose: () => void;
}

export function BagField({ bag }: Pick<BagDialogProps, 'bag'>): ReactElement {
  return (
    <FolderField
      label="The archive's folder or zip"
      name="bag"
      orZip
      defaultValue={bag ?? lastUsed.bag}
      placeholder="~/Sweatbox archives/walk.zip"
    />
  );
}

export function KeyField(): ReactElement {
  return (
    <InputField
      label="Expected key"
      hint="The public key that must have signed it"
      name="key"
      spellCheck={false}
    />
  );
}
