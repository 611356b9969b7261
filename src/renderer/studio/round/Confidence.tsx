import type { ReactElement } from 'react';
import {
  describeChecks,
  describeInterval,
  describePreference,
  type PanelFigures,
  type Preference,
} from '../../../common/review/panel.ts';
import { percent } from '../../../common/words.ts';

/** How far the votes can be trusted. */
export function Confidence({ panel }: { panel: PanelFigures }): ReactElement | null {
  const { preference } = panel;
  const rows = describeChecks(panel);
  if (!preference && rows.length === 0) return null;
  return (
    <section className="confidence" aria-labelledby="confidence">
      <h3 id="confidence" className="eyebrow">
        How sure is that?
      </h3>
      {preference && <p>{describePreference(preference)}</p>}
      {preference && <Interval preference={preference} />}
      {rows.length > 0 && (
        <dl className="figures">
          {rows.map(([label, text]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      )}
      <p className="quiet">These figures describe the panel. None of them accepts or blocks a take.</p>
    </section>
  );
}

function Interval({ preference }: { preference: Preference }): ReactElement | null {
  const { interval, wins, decided } = preference;
  if (!interval) return null;
  const [low, high] = interval;
  return (
    <figure className="interval">
      <svg aria-hidden height="24">
        <line className="axis" x2="100%" y1="12" y2="12" />
        <line className="span" x1={percent(low)} x2={percent(high)} y1="12" y2="12" />
        <line className="even" x1="50%" x2="50%" y2="24" />
        <circle cx={percent(wins / decided)} cy="12" r="6" />
      </svg>
      <div className="quiet" aria-hidden>
        <span>All for the old</span>
        <span>Even</span>
        <span>All for the new</span>
      </div>
      <figcaption className="quiet figures">{describeInterval(preference)}</figcaption>
    </figure>
  );
}
