import { type ReactElement, useState } from 'react';
import { parseFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField } from '../../ui/Field.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { navigate } from '../location.ts';
import { useFolder } from '../queries.ts';
import { changeScreening, pageOf, useFreeName } from './queries.ts';

/** Puts lots of the open folder into the screening that is named, or into a new one. */
export function LotsDialog({ into, onClose }: { into?: string; onClose: () => void }): ReactElement {
  const lots = useFolder({ isLive: false }).data?.lots.filter(({ takes }) => takes.length > 0) ?? [];
  const freeName = useFreeName();
  const [chosen, setChosen] = useState<string[]>([]);
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    if (chosen.length === 0) throw new Refusal('Tick the lots to screen.');
    const name = into ?? parseFolderName(typed('name') ?? '');
    await changeScreening(name, 'add', { lots: chosen }, work);
    navigate(pageOf(name));
  };
  return (
    <TaskDialog
      title="Screen lots from this folder"
      submitLabel="Add the shots"
      onSubmit={submit}
      onClose={onClose}
    >
      {!into && <InputField key={freeName} label="Name" name="name" defaultValue={freeName} required />}
      <p className="quiet">
        {lots.length > 0
          ? "Each lot's newest take is shown against its parent."
          : 'No lot here has a take yet. Import a hand-in instead.'}
      </p>
      <div className="plain-list screening-lots">
        <CheckField
          label="All"
          checked={lots.length > 0 && chosen.length === lots.length}
          onChange={({ target }) => setChosen(target.checked ? lots.map(({ key }) => key) : [])}
        />
        {lots.map(({ key, title }) => (
          <CheckField
            key={key}
            label={title}
            checked={chosen.includes(key)}
            onChange={({ target }) =>
              setChosen(target.checked ? [...chosen, key] : chosen.filter((each) => each !== key))
            }
          />
        ))}
      </div>
    </TaskDialog>
  );
}
