import { Fragment, type ReactElement } from 'react';

const LABELS = { gap: 'The gap', repair: 'Smallest repair', protect: 'Must not be lost' };

/** A critic's own words. */
export function Remarks(remarks: Partial<Record<keyof typeof LABELS, string | null>>): ReactElement {
  return (
    <dl className="remarks">
      {(Object.keys(LABELS) as (keyof typeof LABELS)[])
        .filter((id) => remarks[id])
        .map((id) => (
          <Fragment key={id}>
            <dt>{LABELS[id]}</dt>
            <dd dir="auto">{remarks[id]}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
