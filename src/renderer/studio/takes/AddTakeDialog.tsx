import { type ReactElement, useState } from 'react';
import type { Take } from '../../../common/formats/take.ts';
import type { Draft } from '../../../common/lot.ts';
import { freeName, nameFromFile, parseFolderName } from '../../../common/names.ts';
import { parseAmount, parseWholes } from '../../../common/numbers.ts';
import { Refusal } from '../../../common/refusal.ts';
import { parseRepair, REPAIRS } from '../../../common/repairs.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField, Notice, Options, SelectField } from '../../ui/index.ts';
import { follow, lotApi } from '../client/index.ts';
import type { LotDialogProps } from '../desk/index.ts';
import {
  AuthorField,
  MEDIA_HINT,
  MediaField,
  More,
  type Picked,
  RateField,
  sheetIn,
  TakeSelect,
  TaskDialog,
  type Typed,
  uploadAll,
  usePicks,
} from '../forms/index.ts';

interface AddTakeProps extends LotDialogProps {
  media?: Picked;
  /** In place of picked media. */
  draft?: Draft;
  parent: string | undefined;
  onAdded: () => void;
}

export function AddTakeDialog({ lot, media, draft, parent, onAdded, onClose }: AddTakeProps): ReactElement {
  const picks = usePicks<'media' | 'poses' | 'camera'>({ media });
  const [typedName, setTypedName] = useState<string | null>(null);
  const name =
    typedName ??
    freeName(nameFromFile((draft ?? picks.picked.media)?.name ?? ''), [
      ...lot.takes.map((take) => take.name),
      ...lot.hidden_takes,
    ]);
  const isCycle = lot.takes.find((take) => take.name === parent)?.stored?.cycle;
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    if (!picks.picked.media && !draft) throw new Refusal("Choose the take's pictures first.");
    const keys = typed('keys');
    await follow(
      lotApi.takes.$post({
        param: { lot: lot.key },
        json: {
          name: parseFolderName(name),
          parent: typed('parent'),
          action: typed('action') ? parseRepair(typed('action') as string) : undefined,
          note: typed('note'),
          author: typed('author'),
          fps: typed('fps'),
          key_numbers: keys === undefined ? undefined : parseWholes(keys),
          cycle: Boolean(typed('cycle')),
          cost: costOf(typed),
          draft: draft?.stamp,
          beside: draft && parent,
          ...(await uploadAll(picks.picked, work)),
        },
      }),
      work,
    );
    onAdded();
  };
  const isSheet = picks.picked.media && sheetIn(picks.picked.media) !== undefined;
  const rateAndKeys = (
    <div className="form-row">
      <RateField />
      <InputField label="Keys" hint="By the frames' own numbers" name="keys" placeholder="1, 9, 17" />
    </div>
  );
  return (
    <TaskDialog
      title={draft ? 'Keep the draft' : 'Add a take'}
      submitLabel="Add the take"
      onSubmit={submit}
      onClose={onClose}
    >
      {!draft && <MediaField label="Pictures" hint={MEDIA_HINT} {...picks.bind('media')} />}
      <div className="form-row">
        <InputField
          label="Name"
          required
          value={name}
          onChange={({ target }) => setTypedName(target.value)}
        />
        <AuthorField author={lot.author} />
      </div>
      {lot.takes.length > 0 && (
        <div className="form-row">
          <TakeSelect
            label="It revises"
            name="parent"
            takes={lot.takes}
            none="No take"
            defaultValue={parent}
          />
          <SelectField label="What was done" name="action">
            <option value="">Tell from the drawings</option>
            <Options choices={Object.entries(REPAIRS)} />
          </SelectField>
        </div>
      )}
      <InputField label="Note" name="note" placeholder="What changed" />
      <CheckField
        name="cycle"
        defaultChecked={isCycle}
        label="It is a cycle, and repeats beside anything longer"
      />
      {isSheet && (
        <>
          <Notice tone="info">
            A sheet seldom gives its rate or marks its keys. Unless it does or you do, it plays at 24 fps and
            its keys are unknown.
          </Notice>
          {rateAndKeys}
        </>
      )}
      <More>
        {!isSheet && rateAndKeys}
        <MediaField
          label="Poses"
          hint="A file from your rig, with its points on each frame"
          isRecord
          {...picks.bind('poses')}
        />
        <MediaField
          label="Camera"
          hint="A file with the camera's place on each frame"
          isRecord
          {...picks.bind('camera')}
        />
        <div className="form-row">
          <InputField label="Cost" name="cost" inputMode="decimal" placeholder="45" />
          <InputField label="Unit" name="unit" defaultValue="minutes" />
        </div>
      </More>
    </TaskDialog>
  );
}

function costOf(typed: Typed): Take['cost'] {
  const cost = typed('cost');
  return cost === undefined ? undefined : { value: parseAmount(cost), unit: typed('unit') ?? '' };
}
