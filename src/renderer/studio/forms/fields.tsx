// Fields that several dialogs share.
import type { ReactElement } from 'react';
import { CheckField, InputField } from '../../ui/Field.tsx';
import { MediaField } from './MediaField.tsx';
import type { Picks } from './usePicks.ts';

export const MEDIA_HINT = 'Drop a movie, a GIF or a folder of frames';

export type FootageKey = 'source' | 'masks' | 'design';

export function RateField(): ReactElement {
  return <InputField label="Frames a second" hint="For image sequences" name="fps" placeholder="24" />;
}

export function AuthorField({ user }: { user: string }): ReactElement {
  return (
    <InputField
      label="Author"
      hint="A critic of this name is not independent"
      name="author"
      defaultValue={user}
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

export function FootageExtras({ picks }: { picks: Picks<FootageKey> }): ReactElement {
  return (
    <>
      <RateField />
      <MediaField label="Masks" hint="One for each frame of the footage" {...picks.bind('masks')} />
      {picks.picked.masks && (
        <CheckField name="loose" label="The drawing follows the footage in spirit only" />
      )}
      <MediaField label="Doodle" hint="The character's design, as JSON" isRecord {...picks.bind('design')} />
    </>
  );
}
