import { Crosshair, Focus, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LabelledDoodle } from '../../../common/formats/measurements.ts';
import type { Stroke } from '../../../common/geometry.ts';
import { describeBar, describeValue, type TestsView } from '../../../common/measure/tests.ts';
import { Tool } from '../../player/controls/Tool.tsx';
import { useField } from '../../player/deck.ts';
import { FIT } from '../../player/view/zoom.ts';
import { Doodle } from '../../ui/Doodle.tsx';
import { AdviceNotes } from '../AdviceNotes.tsx';
import type { Desk } from '../lot/desk.ts';
import { Marks, Outcome } from './Outcome.tsx';
import { Legend } from './Overlay.tsx';
import { seekTested, usePlayhead } from './playhead.ts';
import { Supply } from './Supply.tsx';
import type { Row } from './shortlist.ts';
import { closeUp, layersOn, spotOf } from './spot.ts';

interface FindingProps {
  desk: Desk;
  tests: TestsView;
  row: Row;
}

/** What the chosen test found, in words. It stands above the picture. */
export function Finding({ desk, tests, row }: FindingProps): ReactElement {
  const playhead = usePlayhead(desk);
  const { test, worst_frame: worst } = row;
  const bar = describeBar(row);
  return (
    <section className="finding" aria-label="Finding">
      <div className="finding-words">
        <header>
          <h2 title={test.about}>{test.name}</h2>
          <Outcome status={row.status} />
          {row.value !== null && (
            <span className="figures">
              {describeValue(row)} {bar && <span className="quiet">({bar})</span>}
            </span>
          )}
          <Marks result={row} />
          {worst !== null && (
            <Tool
              label={`Worst frame: ${tests.first_number + worst}`}
              icon={Crosshair}
              worded
              onClick={() => playhead.seek(worst)}
            />
          )}
          <CloseLook desk={desk} tests={tests} row={row} />
        </header>
        <p dir="auto">{row.summary}</p>
        {row.warnings?.map((warning) => (
          <p key={warning} className="finding-warning" dir="auto">
            <TriangleAlert aria-label="Warning" />
            {warning}
          </p>
        ))}
        <AdviceNotes advice={row.advice} />
        {row.overlay && <Legend layers={row.overlay} playhead={playhead} />}
      </div>
      {row.needs && <Supply need={row.needs} desk={desk} tests={tests} />}
      {row.doodles && row.doodles.length > 0 && <Doodles doodles={row.doodles} credit={row.details.credit} />}
    </section>
  );
}

function CloseLook({ desk, tests, row: { overlay = [], worst_frame } }: FindingProps): ReactElement | null {
  const { view } = desk.controls;
  const isClose = useField(view, 'zoom').scale > 1;
  const spot = spotOf(layersOn(overlay, worst_frame ?? 0), tests);
  if (!spot || worst_frame === null) return null;
  const toggle = (): void => {
    seekTested(desk, worst_frame);
    view.set({ zoom: isClose ? FIT : closeUp(spot, tests) });
  };
  return <Tool label="Look closer" icon={Focus} worded pressed={isClose} onClick={toggle} />;
}

function Doodles({ doodles, credit }: { doodles: LabelledDoodle[]; credit: unknown }): ReactElement {
  return (
    <div className="finding-doodles quiet">
      {[...Map.groupBy(doodles, ({ label }) => label)].map(([label, alike]) => (
        <figure key={label}>
          <div>
            {alike.map((doodle) => (
              <Doodle key={doodles.indexOf(doodle)} strokes={doodle.strokes.map(byAxis)} />
            ))}
          </div>
          <figcaption dir="auto">{label}</figcaption>
        </figure>
      ))}
      {typeof credit === 'string' && <small>{credit}</small>}
    </div>
  );
}

function byAxis(stroke: Stroke): [number[], number[]] {
  return [stroke.map(([x]) => x), stroke.map(([, y]) => y)];
}
