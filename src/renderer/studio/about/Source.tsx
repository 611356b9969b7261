import { Fragment, type ReactElement } from 'react';
import type { Reference } from '../../../common/formats/source.ts';
import type { LotPageView, SourceFacts } from '../../../common/lot.ts';
import { formatRate } from '../../../common/rate.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { DialogButton, InputField, Notice, Options, SelectField } from '../../ui/index.ts';
import { follow, lotApi } from '../client/index.ts';
import type { LotDialogProps } from '../desk/index.ts';
import { TaskDialog, type Typed } from '../forms/index.ts';
import { EvidenceLink } from '../page/index.ts';
import { MasksDialog } from './FootageDialogs.tsx';
import { ReplaceButton } from './Replacing.tsx';

const EDITABLE = {
  title: 'Title',
  year: 'Year',
  source_id: "The archive's id",
  url: 'Address',
  rights: 'Rights',
  rights_status: 'Rights checked',
  why: 'Why this clip',
} as const;
const FIELDS = Object.keys(EDITABLE) as (keyof typeof EDITABLE)[];
const REFERENCES: Record<Reference, string> = {
  matched: 'The drawing should match it',
  loose: 'The drawing follows it in spirit',
};
const UNSAID = 'Nobody has said whether the drawing should match it';

export function SourceSection({ lot }: { lot: LotPageView }): ReactElement {
  const { source, footage } = lot;
  return (
    <section aria-label="Source">
      <h2 className="eyebrow">Source</h2>
      {lot.rejection !== null && (
        <Notice tone="caution">
          It was rejected: <bdi>{lot.rejection}</bdi>
        </Notice>
      )}
      {!source && (
        <p className="quiet">
          {lot.has_footage ? 'The footage has no record.' : 'None yet. Add footage to give the lot one.'}
        </p>
      )}
      {source && (
        <>
          <dl className="facts">
            {rowsOf(source, footage).map(([label, value]) => (
              <Fragment key={label}>
                <dt>{label}</dt>
                <dd>
                  <bdi>{value}</bdi>
                </dd>
              </Fragment>
            ))}
          </dl>
          <div className="actions">
            {lot.is_ours && !lot.bag && (
              <DialogButton dialog={(onClose) => <EditDialog lot={lot} source={source} onClose={onClose} />}>
                Edit the record
              </DialogButton>
            )}
            {lot.has_footage && !footage?.masks && !lot.bag && (
              <DialogButton dialog={(onClose) => <MasksDialog lot={lot} onClose={onClose} />}>
                Add masks
              </DialogButton>
            )}
            {footage && <ReplaceButton lot={lot} part="source" />}
            {footage?.masks && <ReplaceButton lot={lot} part="masks" />}
            {lot.rejection === null && !lot.bag && (
              <DialogButton dialog={(onClose) => <RejectDialog lot={lot} onClose={onClose} />}>
                Reject the source
              </DialogButton>
            )}
            <EvidenceLink file={source.file}>The record as it is stored</EvidenceLink>
          </div>
        </>
      )}
    </section>
  );
}

function rowsOf(source: SourceFacts, footage: LotPageView['footage']): string[][] {
  const { interval, film_interval, reference, reference_assumed } = source;
  const span = (of: typeof interval): string | null =>
    of && `${Number(of.start.toFixed(3))} to ${Number(of.end.toFixed(3))} s`;
  const rows = [
    ...FIELDS.map((name) => [
      EDITABLE[name],
      name === 'rights' ? (source.rights?.replaceAll('_', ' ') ?? 'Not stated') : source[name],
    ]),
    ['In the clip', span(interval)],
    ['In the film', span(film_interval)],
    [
      'Footage',
      footage &&
        `${counted(footage.frames, 'frame')} at ${formatRate(footage.fps)} fps, ${footage.width}×${footage.height}${footage.masks ? ', with masks' : ''}`,
    ],
    ['Reference', reference_assumed ? UNSAID : reference && REFERENCES[reference]],
  ];
  return rows.filter((row): row is string[] => row[1] !== null);
}

function EditDialog({ lot, source, onClose }: LotDialogProps & { source: SourceFacts }): ReactElement {
  const submit = (typed: Typed, work: Work): Promise<unknown> => {
    const json = Object.fromEntries([...FIELDS, 'reference'].map((name) => [name, typed(name)]));
    return follow(lotApi.source.$post({ param: { lot: lot.key }, json }), work);
  };
  return (
    <TaskDialog title="The source's record" submitLabel="Save" onSubmit={submit} onClose={onClose}>
      {FIELDS.map((name) => (
        <InputField
          key={name}
          label={EDITABLE[name]}
          name={name}
          defaultValue={source[name] ?? ''}
          maxLength={4000}
        />
      ))}
      <SelectField
        label="Reference"
        name="reference"
        defaultValue={source.reference_assumed ? '' : (source.reference ?? 'loose')}
      >
        {source.reference_assumed && <option value="">{UNSAID}</option>}
        <Options choices={Object.entries(REFERENCES)} />
      </SelectField>
    </TaskDialog>
  );
}

function RejectDialog({ lot, onClose }: LotDialogProps): ReactElement {
  const submit = (typed: Typed, work: Work): Promise<unknown> =>
    follow(
      lotApi.source.reject.$post({ param: { lot: lot.key }, json: { reason: typed('reason') ?? '' } }),
      work,
    );
  return (
    <TaskDialog
      title="Reject the source"
      submitLabel="Record the rejection"
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="quiet">The ledger keeps this for good. You can then replace the footage.</p>
      <InputField label="Why will it not do?" name="reason" required maxLength={4000} />
    </TaskDialog>
  );
}
