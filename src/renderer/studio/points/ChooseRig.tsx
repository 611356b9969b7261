import { Copy } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { PointKind, RigPoint } from '../../../common/formats/marks.ts';
import { RIGS } from '../../../common/measure/points.ts';
import { counted } from '../../../common/words.ts';
import type { Marker } from './marker.ts';
import { showPrompt } from './show-prompt.ts';

type Figure = keyof typeof RIGS;

const SELECTIONS: { label: string; shows: string; only?: PointKind }[] = [
  { label: 'The whole figure', shows: 'slide, arc and proportions' },
  { label: 'Only the feet', shows: 'foot slide', only: 'foot' },
  { label: 'Only the head', shows: 'its arc', only: 'head' },
];

export function ChooseRig({ marker, onOwn }: { marker: Marker; onOwn: () => void }): ReactElement {
  const { inheritance } = marker.bench.open;
  const [figure, setFigure] = useState<Figure>('Two legs');
  return (
    <>
      <p className="quiet">
        Click a few points on each key. Sweatbox follows them through the in-betweens, and tests how they
        move.
      </p>
      {inheritance && (
        <section>
          <button
            type="button"
            className="button primary point-copy"
            onClick={() => marker.bench.change(inheritance.marking)}
          >
            <Copy />
            <span>
              Copy the points of <bdi>{inheritance.take}</bdi>
            </span>
          </button>
          <p className="quiet">Those on drawings that have changed are listed for you to check.</p>
        </section>
      )}
      <section aria-label="What to mark">
        <div className="tabs">
          {(Object.keys(RIGS) as Figure[]).map((name) => (
            <button
              key={name}
              type="button"
              className="button plain"
              aria-pressed={name === figure}
              onClick={() => setFigure(name)}
            >
              {name}
            </button>
          ))}
        </div>
        {SELECTIONS.map(({ label, shows, only }) => {
          const rig = only ? pointsOfKind(RIGS[figure], only) : RIGS[figure];
          return (
            <button
              key={label}
              type="button"
              className="button point-choice"
              onClick={() => {
                marker.begin({ rig, marks: [] });
                showPrompt();
              }}
            >
              {label}{' '}
              <small className="quiet">
                {counted(rig.length, 'point')}, for {shows}
              </small>
            </button>
          );
        })}
        <button type="button" className="button point-choice" onClick={onOwn}>
          Points of your own <small className="quiet">For a bird, a ball or six legs</small>
        </button>
      </section>
    </>
  );
}

function pointsOfKind(rig: RigPoint[], only: PointKind): RigPoint[] {
  return rig.flatMap(({ name, kind }) => (kind === only ? { name, kind } : []));
}
