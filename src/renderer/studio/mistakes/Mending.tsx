// Renaming and removing, on a lot's page.
import { Pencil, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LotPageView, LotView, TakeView } from '../../../common/lot.ts';
import { QUEUED, STAGES, stageName } from '../../../common/measure/index.ts';
import type { Work } from '../../../common/work.ts';
import { DialogButton, InputField, Notice, Options, SelectField } from '../../ui/index.ts';
import { follow, lotApi, navigate, refresh } from '../client/index.ts';
import { TaskDialog, type Typed } from '../forms/index.ts';
import { RemoveButton } from './Undo.tsx';

interface TakeMendingProps {
  lotKey: string;
  take: TakeView;
  onRemoved: () => void;
}

export function TakeMending({ lotKey, take: { name, label }, onRemoved }: TakeMendingProps): ReactElement {
  const param = { lot: lotKey };
  const saveLabel = (typed: Typed, work: Work): Promise<unknown> =>
    follow(lotApi.takes.label.$post({ param, json: { take: name, label: typed('label') ?? '' } }), work);
  const dialog = (onClose: () => void): ReactElement => (
    <TaskDialog title={`Label ${name}`} submitLabel="Save" onSubmit={saveLabel} onClose={onClose}>
      <InputField
        label="Label"
        hint="Shown beside the take's name. The name stays, since notes and decisions refer to it."
        name="label"
        defaultValue={label}
        maxLength={200}
      />
    </TaskDialog>
  );
  return (
    <div className="take-mending">
      <DialogButton className="button plain icon" aria-label={`Label ${name}`} title="Label" dialog={dialog}>
        <Pencil />
      </DialogButton>
      <RemoveButton
        className="button plain icon"
        aria-label={`Remove ${name}`}
        title="Remove"
        remove={(work) => follow(lotApi.takes.remove.$post({ param, json: { name } }), work)}
        onRemoved={onRemoved}
      >
        <Trash2 />
      </RemoveButton>
    </div>
  );
}

export function LotMending({ lot }: { lot: LotPageView }): ReactElement | null {
  if (lot.bag || lot.is_record || lot.is_removed) return null;
  return (
    <div className="actions">
      {lot.is_ours && (
        <DialogButton dialog={(onClose) => <RenameDialog lot={lot} onClose={onClose} />}>
          <Pencil />
          Change the name, title or stage
        </DialogButton>
      )}
      <RemoveButton
        remove={(work) => follow(lotApi.remove.$post({ param: { lot: lot.key } }), work)}
        onRemoved={() => navigate('/', { replace: true })}
      >
        <Trash2 />
        Remove the lot
      </RemoveButton>
    </div>
  );
}

/** A screening or a bookmark can still lead to a lot that is hidden. */
export function RemovedLotNotice(): ReactElement {
  return (
    <Notice tone="caution">
      This lot was removed, and is kept only for its record. You can put it back from{' '}
      <Link href="/bin">the bin</Link>.
    </Notice>
  );
}

function RenameDialog({ lot, onClose }: { lot: LotView; onClose: () => void }): ReactElement {
  const name = lot.path.split(/[\\/]/).at(-1) ?? '';
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const stage = typed('stage');
    const json = {
      name: typed('name') ?? '',
      title: typed('title') ?? '',
      stage: stage ? Number(stage) : null,
    };
    const { key } = await follow(lotApi.rename.$post({ param: { lot: lot.key }, json }), work);
    if (key === lot.key) await refresh(['lots/*']);
    else navigate(`/lots/${key}/about`, { replace: true });
  };
  return (
    <TaskDialog title="Name, title and stage" submitLabel="Save" onSubmit={submit} onClose={onClose}>
      <InputField
        label="Name"
        hint="The shot's name, and that of its folder"
        name="name"
        defaultValue={name}
        required
      />
      <InputField
        label="Title"
        hint="Leave it blank to go by the name"
        name="title"
        defaultValue={lot.title === name ? '' : lot.title}
        maxLength={4000}
      />
      <SelectField label="Stage" name="stage" defaultValue={lot.stage ?? ''}>
        <option value="">Not set</option>
        <Options choices={[QUEUED, ...STAGES.keys()].map((stage) => [String(stage), stageName(stage)])} />
      </SelectField>
    </TaskDialog>
  );
}
