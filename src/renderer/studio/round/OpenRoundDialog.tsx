import type { ReactElement } from 'react';
import type { Pair } from '../../../common/api.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField } from '../../ui/Field.tsx';
import { CriticsField } from '../forms/fields.tsx';
import { TakeSelect } from '../forms/TakeSelect.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import type { LotDialogProps } from '../lot/pair.ts';
import { changeLot } from '../queries.ts';

export function OpenRoundDialog({ lot, pair, onClose }: LotDialogProps & { pair: Pair }): ReactElement {
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const request = {
      after: typed('after') ?? '',
      before: typed('before') ?? null,
      critics: Number(typed('critics')),
      sound: Boolean(typed('sound')),
      catch_trials: Boolean(typed('catch')),
      train_eligible: Boolean(typed('train')),
    };
    await changeLot(lot.key, 'rounds', request, work);
  };
  return (
    <TaskDialog title="Open a blind round" submitLabel="Open the round" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        Critics see the takes as A and B, in an order that stays sealed until the round closes.
      </p>
      <div className="form-row">
        <TakeSelect label="Old take" name="before" takes={lot.takes} none="None" defaultValue={pair.before} />
        <TakeSelect label="New take" name="after" takes={lot.takes} defaultValue={pair.after} />
        <CriticsField seats={lot.panel_size} />
      </div>
      {lot.has_footage && <CheckField name="sound" label="Let critics hear the footage's sound" />}
      <CheckField name="catch" label="Add a catch trial, with one take on both sides, to see who guesses" />
      {!lot.synthetic && <CheckField name="train" label="If it is accepted, offer the result for training" />}
    </TaskDialog>
  );
}
