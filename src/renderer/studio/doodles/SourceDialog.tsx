import { type ReactElement, type ReactNode, useState } from 'react';
import type { Work } from '../../../common/work.ts';
import { InputField } from '../../ui/Field.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { refresh } from '../queries.ts';
import './doodles.css';

interface SourceDialogProps {
  title: string;
  /** What it is for. */
  children: ReactNode;
  address: string;
  /** What the published one is, and whose. */
  credit: string;
  /** The field for a copy on this machine. */
  localField: ReactNode;
  /** The form has an "address" only if the user chose to download. */
  onSubmit: (typed: Typed, work: Work) => Promise<unknown>;
  onClose: () => void;
}

/** Adds something to the studio, by download or from this machine. */
export function SourceDialog(props: SourceDialogProps): ReactElement {
  const { title, children, address, credit, localField, onSubmit, onClose } = props;
  const [isLocal, setIsLocal] = useState(false);
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    await onSubmit(typed, work);
    await refresh();
  };
  return (
    <TaskDialog title={title} submitLabel={isLocal ? 'Add' : 'Download'} onSubmit={submit} onClose={onClose}>
      <p className="quiet">{children}</p>
      <div className="source-choice" role="radiogroup" aria-label="Where from">
        {[false, true].map((choice) => (
          <label key={String(choice)} className="check-field">
            <input
              type="radio"
              name="from"
              checked={isLocal === choice}
              onChange={() => setIsLocal(choice)}
            />
            {choice ? 'From this machine' : 'From the web'}
          </label>
        ))}
      </div>
      {isLocal ? (
        localField
      ) : (
        <InputField label="Address" hint={credit} name="address" type="url" defaultValue={address} required />
      )}
    </TaskDialog>
  );
}
