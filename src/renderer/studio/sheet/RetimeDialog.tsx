import type { ReactElement } from 'react';
import { timingOf } from '../../../common/drawings.ts';
import { freeName, parseFolderName } from '../../../common/names.ts';
import type { Work } from '../../../common/work.ts';
import { InputField } from '../../ui/index.ts';
import { follow, lotApi } from '../client/index.ts';
import type { Desk, Retiming } from '../desk/index.ts';
import { AuthorField, TaskDialog, type Typed } from '../forms/index.ts';

interface RetimeProps {
  desk: Desk;
  retiming: Retiming;
  onClose: () => void;
}

export function RetimeDialog({ desk, retiming: { take, drawings }, onClose }: RetimeProps): ReactElement {
  const { lot } = desk;
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const name = parseFolderName(typed('name') ?? '');
    await follow(
      lotApi.retimings.$post({
        param: { lot: lot.key },
        json: {
          name,
          parent: take,
          timing: timingOf(drawings),
          author: typed('author'),
          note: typed('note'),
        },
      }),
      work,
    );
    desk.holds.forget();
    desk.choose({ before: take, after: name });
  };
  return (
    <TaskDialog title="Save the new timing" submitLabel="Save the take" onSubmit={submit} onClose={onClose}>
      <div className="form-row">
        <InputField
          label="Name"
          name="name"
          required
          defaultValue={freeName(take, [...lot.takes.map(({ name }) => name), ...lot.hidden_takes])}
        />
        <AuthorField author={lot.author} />
      </div>
      <InputField label="Note" name="note" placeholder="What changed" />
    </TaskDialog>
  );
}
