import { type ReactElement, useState } from 'react';
import type { DesktopBridge } from '../../../common/api.ts';
import { Field } from '../../ui/Field.tsx';

const desktop = (window as { sweatboxDesktop?: DesktopBridge }).sweatboxDesktop;

interface FolderFieldProps {
  label: string;
  name?: string;
  defaultValue: string;
  placeholder?: string;
}

/** A folder's path, named "folder" unless told. Only the desktop app can browse for one: a page is never told paths. */
export function FolderField({
  label,
  name = 'folder',
  defaultValue,
  placeholder = '~/Shots',
}: FolderFieldProps): ReactElement {
  const [path, setPath] = useState(defaultValue);
  const browse = async (): Promise<void> => setPath((await desktop?.chooseFolder()) ?? path);
  return (
    <Field label={label}>
      {(props) => (
        <div className="folder-field">
          <input
            name={name}
            required
            spellCheck={false}
            placeholder={placeholder}
            value={path}
            onChange={({ target }) => setPath(target.value)}
            {...props}
          />
          {desktop && (
            <button type="button" className="button" onClick={browse}>
              Browse
            </button>
          )}
        </div>
      )}
    </Field>
  );
}
