import { type ReactElement, type ReactNode, useState } from 'react';
import { PUBLIC_MODEL, QUICK_DRAW_CREDIT, quickDrawAddress } from '../../../common/measure/index.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { InputField } from '../../ui/index.ts';
import { api, follow, lotApi } from '../client/index.ts';
import type { LotDialogProps } from '../desk/index.ts';
import {
  CategoryField,
  FolderField,
  MediaField,
  type Picked,
  TaskDialog,
  type Typed,
  upload,
  uploadAll,
  usePicks,
} from '../forms/index.ts';
import './about.css';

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
function SourceDialog(props: SourceDialogProps): ReactElement {
  const { title, children, address, credit, localField, onSubmit, onClose } = props;
  const [isLocal, setIsLocal] = useState(false);

  return (
    <TaskDialog
      title={title}
      submitLabel={isLocal ? 'Add' : 'Download'}
      onSubmit={onSubmit}
      onClose={onClose}
    >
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

export function ModelDialog({ onClose }: { onClose: () => void }): ReactElement {
  const submit = (typed: Typed, work: Work): Promise<unknown> =>
    follow(api.models.$post({ json: { address: typed('address'), folder: typed('folder') } }), work);
  return (
    <SourceDialog
      title="Add a classifier"
      address={PUBLIC_MODEL}
      credit="A model taught on Quick, Draw! doodles. Its page gives its licence."
      localField={
        <FolderField
          label="The folder with model.onnx and config.json"
          defaultValue=""
          placeholder="~/Downloads"
        />
      }
      onSubmit={submit}
      onClose={onClose}
    >
      A classifier says what each drawing looks like. It runs on this machine, for every lot: no drawing is
      sent anywhere.
    </SourceDialog>
  );
}

export function ReferencesDialog({
  category,
  onClose,
}: {
  category: string;
  onClose: () => void;
}): ReactElement {
  const [picked, setPicked] = useState<Picked>();
  const submit = async (typed: Typed, work: Work): Promise<unknown> => {
    const address = typed('address');
    if (address) return follow(api.references.$post({ json: { category, address } }), work);
    if (!picked) throw new Refusal('Choose the file of doodles first.');
    return follow(api.references.$post({ json: { category, file: await upload(picked, work) } }), work);
  };
  const hint = 'Drop a Quick, Draw! file, with one doodle on each line';
  return (
    <SourceDialog
      title="Add real doodles"
      address={quickDrawAddress(category)}
      credit={QUICK_DRAW_CREDIT}
      localField={<MediaField label="Doodles" hint={hint} isRecord value={picked} onChange={setPicked} />}
      onSubmit={submit}
      onClose={onClose}
    >
      Keys are compared with people's own doodles of “<bdi>{category}</bdi>”. Sweatbox keeps the first 2.5 MB,
      for every lot of that category.
    </SourceDialog>
  );
}

/** Sets a lot's category, and gives it the doodle that it lacks. */
export function CategoryDialog({ lot, onClose }: LotDialogProps): ReactElement {
  const picks = usePicks<'design'>();
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    await follow(
      lotApi.category.$post({
        param: { lot: lot.key },
        json: { category: typed('category'), ...(await uploadAll(picks.picked, work)) },
      }),
      work,
    );
  };
  return (
    <TaskDialog title="The character" submitLabel="Save" onSubmit={submit} onClose={onClose}>
      <CategoryField category={lot.category} />
      {!lot.doodle && (
        <MediaField
          label="Doodle"
          hint="The character's pen strokes, as a Quick, Draw! file. A picture will not do"
          isRecord
          {...picks.bind('design')}
        />
      )}
    </TaskDialog>
  );
}
