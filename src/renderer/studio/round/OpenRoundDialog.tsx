import { type ReactElement, useState } from 'react';
import type { RoundKind, Twin } from '../../../common/formats/round.ts';
import { appendsEntry, KINDS, TWIN_WORDS } from '../../../common/review/index.ts';
import type { Pair } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField, Options, SelectField } from '../../ui/index.ts';
import { follow, lotApi } from '../client/index.ts';
import type { LotDialogProps } from '../desk/index.ts';
import { CriticsField, More, TakeSelect, TaskDialog, type Typed } from '../forms/index.ts';
import { KindFields, OwnQuestions, typedKind } from './KindFields.tsx';

interface OpenRoundDialogProps extends LotDialogProps {
  pair: Pair;
  onOpened?: () => void;
}

export function OpenRoundDialog({ lot, pair, onOpened, onClose }: OpenRoundDialogProps): ReactElement {
  const [kind, setKind] = useState<RoundKind>('ab');
  const { companions, seats = lot.panel_size } = KINDS[kind];
  const isPair = companions.includes('before');
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    await follow(
      lotApi.rounds.$post({
        param: { lot: lot.key },
        json: {
          ...typedKind(typed),
          gap: typed('gap'),
          after: typed('after') ?? '',
          before: typed('before') ?? null,
          critics: Number(typed('critics')),
          sound: Boolean(typed('sound')),
          catch_trials: typedCatchTrials(typed),
          train_eligible: Boolean(typed('train')),
        },
      }),
      work,
    );
    onOpened?.();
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
      {(lot.soundtrack || lot.has_footage) && companions.includes('source') && (
        <CheckField
          name="sound"
          label={lot.soundtrack ? 'Let critics hear the soundtrack' : "Let critics hear the footage's sound"}
          defaultChecked={lot.soundtrack !== null}
        />
      )}
      {!lot.has_footage && isPair && (
        <p className="quiet">With no footage, this round gathers opinions but cannot accept the take.</p>
      )}
      <OwnQuestions />
      <More>
        {isPair && <CatchTrialFields />}
        {!lot.synthetic && appendsEntry(kind) && (
          <CheckField name="train" label="If it is accepted, offer the result for training" />
        )}
        <InputField
          label="The gap that this take mends"
          hint="Critics never see it. A fourth round for the same gap brings a warning"
          name="gap"
        />
      </More>
    </TaskDialog>
  );
}

function CatchTrialFields(): ReactElement {
  const [isWanted, setWanted] = useState(false);
  return (
    <>
      <CheckField
        name="catch"
        label="Add a catch trial, to see who guesses"
        onChange={({ target }) => setWanted(target.checked)}
      />
      {isWanted && (
        <SelectField label="It shows one take against" name="twin">
          <option value="">Itself</option>
          <Options choices={Object.entries(TWIN_WORDS).map(([twin, words]) => [twin, `Itself, ${words}`])} />
        </SelectField>
      )}
    </>
  );
}

function typedCatchTrials(typed: Typed): boolean | Twin {
  return (typed('twin') as Twin | undefined) ?? Boolean(typed('catch'));
}
