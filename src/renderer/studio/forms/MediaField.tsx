import { File, FolderOpen, X } from 'lucide-react';
import { type ChangeEvent, type ReactElement, useState } from 'react';
import { isImageName } from '../../../common/media-formats.ts';
import { counted } from '../../../common/words.ts';
import { IconButton, Options, SelectField } from '../../ui/index.ts';
import { type Picked, pickedFromInput, useDrop } from './picked.ts';

interface MediaFieldProps {
  label: string;
  hint: string;
  /** A JSON record rather than pictures, so never a folder. */
  isRecord?: boolean;
  value: Picked | undefined;
  onChange: (picked: Picked | undefined) => void;
}

export interface Picks<Key extends string> {
  picked: Partial<Record<Key, Picked>>;
  /** The props that bind a MediaField to one key. */
  bind: (key: Key) => { value: Picked | undefined; onChange: (picked: Picked | undefined) => void };
}

export function MediaField({ label, hint, isRecord, value, onChange }: MediaFieldProps): ReactElement {
  const [refusal, setRefusal] = useState<string | null>(null);
  const pick = (picked: Picked | undefined): void => {
    setRefusal(null);
    onChange(picked);
  };
  const choose = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    try {
      if (target.files?.length) pick(pickedFromInput(target.files));
    } catch (error) {
      setRefusal((error as Error).message);
    }
    target.value = '';
  };
  return (
    <fieldset className="media-field" {...useDrop(pick, setRefusal)}>
      <legend>{label}</legend>
      <p className={refusal ? 'refused' : value ? '' : 'quiet'} aria-live="polite">
        {refusal ?? (value ? describe(value) : hint)}
      </p>
      <div className="actions">
        <label className="button">
          <File />
          File
          <input
            ref={(input) => input?.setCustomValidity(refusal ?? '')}
            className="visually-hidden"
            type="file"
            multiple={!isRecord}
            onChange={choose}
          />
        </label>
        {!isRecord && (
          <label className="button">
            <FolderOpen />
            Folder
            <input className="visually-hidden" type="file" onChange={choose} {...{ webkitdirectory: '' }} />
          </label>
        )}
        {(value || refusal) && (
          <IconButton label="Remove" onClick={() => pick(undefined)}>
            <X />
          </IconButton>
        )}
      </div>
      {value?.choices && (
        <SelectField
          label="Which one do you mean?"
          required
          value={value.chosen ?? ''}
          onChange={({ target }) =>
            pick({ ...value, chosen: target.value, files: value.choices?.get(target.value) ?? [] })
          }
        >
          <option value="" disabled>
            Choose one of the {value.choices?.size} in this folder
          </option>
          <Options choices={[...(value.choices?.keys() ?? [])].map((choice) => [choice, choice])} />
        </SelectField>
      )}
    </fieldset>
  );
}

function describe({ name, files, isFolder }: Picked): string {
  if (isFolder) return `${name} (${counted(files.length, 'file')})`;
  return isImageName(name) && /\d\.\w+$/.test(name)
    ? `${name}, as one still. For a sequence, choose its folder.`
    : name;
}

export function usePicks<Key extends string>(initial: Partial<Record<Key, Picked>> = {}): Picks<Key> {
  const [picked, setPicked] = useState(initial);
  return {
    picked,
    bind: (key) => ({
      value: picked[key],
      onChange: (value) => setPicked((all) => ({ ...all, [key]: value })),
    }),
  };
}
