import type { ReactElement } from 'react';
import type { LotSummary } from '../../../common/lot.ts';
import { CheckField } from '../../ui/Field.tsx';

export type Choice = Pick<LotSummary, 'key' | 'title'>;

interface LotChoiceProps {
  lots: Choice[];
  /** Keys. */
  chosen: Set<string>;
  onChange: (chosen: Set<string>) => void;
}

export function LotChoice({ lots, chosen, onChange }: LotChoiceProps): ReactElement {
  const isAll = lots.every(({ key }) => chosen.has(key));
  return (
    <fieldset className="form archive-choice" aria-label="Lots">
      <CheckField
        label={`All ${lots.length.toLocaleString('en')} lots`}
        checked={isAll}
        onChange={() => onChange(new Set(isAll ? [] : lots.map(({ key }) => key)))}
      />
      <div className="archive-list">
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
