import { type ReactElement, useState } from 'react';
import { Field } from '../../ui/index.ts';
import { desktop } from '../client/index.ts';

interface FolderFieldProps {
  label: string;
  name?: string;
  defaultValue: string;
  placeholder?: string;
  /** Whether an archive's zip will do as well. */
  orZip?: boolean;
}

/** A folder's path, named "folder" unless told. Only the desktop app can browse for one: a page is never told paths. */
export function FolderField({
  label,
  name = 'folder',
  defaultValue,
  placeholder = '~/Shots',
  orZip,
}: FolderFieldProps): ReactElement {
  const [path, setPath] = useState(defaultValue);
  const browse = async (kind: 'folder' | 'zip'): Promise<void> =>
    setPath((await desktop?.choose(kind, path)) ?? path);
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
            <button type="button" className="button" onClick={() => browse('folder')}>
              {orZip ? 'Folder' : 'Browse'}
            </button>
          )}
          {desktop && orZip && (
            <button type="button" className="button" onClick={() => browse('zip')}>
              Zip
            </button>
          )}
        </div>
      )}
    </Field>
  );
}
