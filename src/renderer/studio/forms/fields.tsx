// Fields that several dialogs share.
import type { ReactElement } from 'react';
import { counted } from '../../../common/words.ts';
import { CheckField, InputField, Options, SelectField, type SelectProps } from '../../ui/index.ts';
import { MediaField, type Picks } from './MediaField.tsx';
import type { Typed } from './TaskDialog.tsx';

export const MEDIA_HINT = 'Drop a movie, a GIF, a folder or zip of frames, or an XDTS sheet with its cels';
export const MASKS_HINT = 'The subject on each frame: images, a matte movie or a file of outlines';

export type FootageKey = 'source' | 'masks' | 'design';

interface TakeSelectProps extends SelectProps {
  takes: { name: string; label?: string }[];
  /** The words for choosing no take, where that is allowed. */
  none?: string;
}

interface LotChoiceProps {
  lots: { key: string; title: string }[];
  chosen: Set<string>;
  onChange: (chosen: Set<string>) => void;
}

export function RateField(): ReactElement {
  return <InputField label="Frames a second" hint="For images and sheets" name="fps" placeholder="24" />;
}

export function CategoryField({ category }: { category?: string | null }): ReactElement {
  return (
    <InputField
      label="Category"
      hint="What is drawn. Doodles are measured against real ones of the same category"
      name="category"
      placeholder="camel"
      defaultValue={category ?? ''}
    />
  );
}

export function AuthorField({ author }: { author: string }): ReactElement {
  return (
    <InputField
      label="Author"
      hint="Who drew it. Their own verdict cannot accept it"
      name="author"
      defaultValue={author}
      required
    />
  );
}

export function CriticsField({ seats }: { seats: number }): ReactElement {
  return (
    <InputField
      label="Critics"
      hint="Over half must agree"
      name="critics"
      type="number"
      min={1}
      defaultValue={seats}
      required
    />
  );
}

export function typedReference(typed: Typed): { loose: boolean; matched: boolean } {
  return { loose: Boolean(typed('loose')), matched: Boolean(typed('matched')) };
}

export function FootageExtras({ picks }: { picks: Picks<FootageKey> }): ReactElement {
  return (
    <>
      <RateField />
      <MediaField label="Masks" hint={MASKS_HINT} {...picks.bind('masks')} />
      {picks.picked.masks ? (
        <CheckField key="loose" name="loose" label="The drawing follows the footage in spirit only" />
      ) : (
        picks.picked.source && (
          <CheckField key="matched" name="matched" label="The drawing should match the footage" />
        )
      )}
      <MediaField
        label="Doodle"
        hint="The character's pen strokes, as a Quick, Draw! file. A picture will not do"
        isRecord
        {...picks.bind('design')}
      />
    </>
  );
}

export function TakeSelect({ takes, none, ...select }: TakeSelectProps): ReactElement {
  return (
    <SelectField {...select}>
      {none && <option value="">{none}</option>}
      <Options choices={takes.map(({ name, label }) => [name, label ? `${name} (${label})` : name])} />
    </SelectField>
  );
}

/** Ticks for lots, by their keys. */
export function LotChoice({ lots, chosen, onChange }: LotChoiceProps): ReactElement {
  const isAll = lots.every(({ key }) => chosen.has(key));
  return (
    <fieldset className="form lot-choice" aria-label="Lots">
      <CheckField
        label={`All ${counted(lots.length, 'lot')}`}
        checked={isAll}
        onChange={() => onChange(new Set(isAll ? [] : lots.map(({ key }) => key)))}
      />
      <div className="scrolling-list">
        {lots.map(({ key, title }) => (
          <CheckField
            key={key}
            label={title}
            checked={chosen.has(key)}
            onChange={() => onChange(chosen.symmetricDifference(new Set([key])))}
          />
        ))}
      </div>
    </fieldset>
  );
}
