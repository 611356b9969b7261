import { type ReactElement, useState } from 'react';
import type { Pair } from '../../../common/api.ts';
import type { RoundKind } from '../../../common/formats/round.ts';
import { appendsEntry, KINDS } from '../../../common/review/kinds.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField } from '../../ui/Field.tsx';
import { CriticsField } from '../forms/fields.tsx';
import { TakeSelect } from '../forms/TakeSelect.tsx';
import { More, TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import type { LotDialogProps } from '../lot/pair.ts';
import { changeLot } from '../queries.ts';
import { CatchTrialFields, typedCatchTrials } from './CatchTrialFields.tsx';
import { KindFields, typedKind } from './KindFields.tsx';
import { OwnQuestions } from './OwnQuestions.tsx';

export function OpenRoundDialog({ lot, pair, onClose }: LotDialogProps & { pair: Pair }): ReactElement {
  const [kind, setKind] = useState<RoundKind>('ab');
  const { companions, seats = lot.panel_size } = KINDS[kind];
  const isPair = companions.includes('before');
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const request = {
      ...typedKind(typed),
      gap: typed('gap'),
      after: typed('after') ?? '',
      before: typed('before') ?? null,
      critics: Number(typed('critics')),
      sound: Boolean(typed('sound')),
      catch_trials: typedCatchTrials(typed),
      train_eligible: Boolean(typed('train')),
    };
    await changeLot(lot.key, 'rounds', request, work);
  };
  return (
    <TaskDialog title="Open a blind round" submitLabel="Open the round" onSubmit={submit} onClose={onClose}>
      <KindFields kind={kind} onKind={setKind} />
      <div className="form-row">
        {isPair && (
          <TakeSelect
            label="Old take"
            name="before"
            takes={lot.takes}
            none="None"
            defaultValue={pair.before}
          />
        )}
        <TakeSelect
          label={isPair ? 'New take' : 'Take'}
          name="after"
          takes={lot.takes}
          defaultValue={pair.after}
        />
        <CriticsField key={seats} seats={seats} />
      </div>
      {lot.has_footage && companions.includes('source') && (
        <CheckField name="sound" label="Let critics hear the footage's sound" />
      )}
      {!lot.has_footage && isPair && (
        <p className="quiet">With no footage, this round gathers opinions but cannot accept the take.</p>
      )}
      {isPair && <CatchTrialFields />}
      {!lot.synthetic && appendsEntry(kind) && (
        <CheckField name="train" label="If it is accepted, offer the result for training" />
      )}
      <OwnQuestions />
      <More>
        <InputField
          label="The gap that this take mends"
          hint="Critics never see it. A fourth round for the same gap brings a warning"
          name="gap"
        />
      </More>
    </TaskDialog>
  );
}
