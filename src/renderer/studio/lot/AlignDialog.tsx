import type { ReactElement } from 'react';
import type { Framing } from '../../../common/formats/alignment.ts';
import type { LotView } from '../../../common/lot.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField } from '../../ui/Field.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { changeLot } from '../queries.ts';
import { CropField } from './CropField.tsx';
import type { LotDialogProps } from './pair.ts';

type Source = NonNullable<LotView['footage']>;

export function AlignDialog({ lot, footage, onClose }: LotDialogProps & { footage: Source }): ReactElement {
  const { trim, crop, flip } = lot.alignment.source;
  const submit = (typed: Typed, work: Work): Promise<void> =>
    changeLot(lot.key, 'alignment', { source: framingOf(typed, footage) }, work);
  return (
    <TaskDialog title="Trim the footage" submitLabel="Apply" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        The original is not changed, and a round that is open keeps what it opened with.
      </p>
      <TrimFields source={footage} trim={trim} />
      {footage.reference === 'loose' && (
        <>
          <CropField lotKey={lot.key} size={footage} initial={crop} />
          <CheckField name="flip" label="Flip the footage left to right" defaultChecked={flip} />
        </>
      )}
    </TaskDialog>
  );
}

function TrimFields({ source, trim }: { source: Source; trim: Framing['trim'] }): ReactElement {
  const [min, max] = [source.first_number, source.first_number + source.frames - 1];
  const number = { type: 'number', min, max, required: true, hint: `From ${min} to ${max}` };
  return (
    <div className="form-row">
      <InputField
        label="First frame of the footage"
        name="first"
        defaultValue={min + (trim?.start ?? 0)}
        {...number}
      />
      <InputField
        label="Last frame of the footage"
        name="last"
        defaultValue={trim ? min + trim.end - 1 : max}
        {...number}
      />
    </div>
  );
}

/** Leaves out whatever is as the footage came. */
function framingOf(typed: Typed, source: Source): Framing {
  const number = (name: string): number => Number(typed(name));
  const trim = {
    start: number('first') - source.first_number,
    end: number('last') - source.first_number + 1,
  };
  const crop = { x: number('x'), y: number('y'), width: number('width'), height: number('height') };
  const isWhole =
    crop.x === 0 && crop.y === 0 && crop.width === source.width && crop.height === source.height;
  return {
    ...((trim.start > 0 || trim.end < source.frames) && { trim }),
    ...(source.reference === 'loose' && !isWhole && { crop }),
    ...(typed('flip') && { flip: true }),
  };
}
