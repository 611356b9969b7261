import { Crosshair, Focus, TriangleAlert } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { LabelledDoodle, Need } from '../../../common/formats/measurements.ts';
import type { Stroke } from '../../../common/geometry.ts';
import { describeBar, describeFinding, describeValue } from '../../../common/measure/index.ts';
import { isUnfinished } from '../../../common/review/index.ts';
import { FIT, Tool, useField } from '../../player/index.ts';
import { Doodle } from '../../ui/index.ts';
import { CategoryDialog, FootageDialog, ModelDialog, ReferencesDialog } from '../about/index.ts';
import { withQuery } from '../client/index.ts';
import type { Desk } from '../desk/index.ts';
import { AdviceNotes } from '../page/index.ts';
import { OpenRoundDialog } from '../round/index.ts';
import { Outcome, ResultCounts } from './Outcome.tsx';
import { Legend } from './Overlay.tsx';
import { seekTested, usePlayhead } from './playhead.ts';
import type { ResultRow, TestsView } from './shortlist.ts';
import { closeUp, layersOn, spotOf } from './spot.ts';

interface FindingProps {
  desk: Desk;
  tests: TestsView;
  row: ResultRow;
}

interface SupplyProps {
  need: Need;
  desk: Desk;
  tests: TestsView;
}

/** What the chosen test found, in words. It stands above the picture. */
export function FindingPanel({ desk, tests, row }: FindingProps): ReactElement {
  const playhead = usePlayhead(desk);
  const { test, worst_frame: worst } = row;
  const bar = describeBar(row);
  const isFault = row.status === 'fail';
  const words = isFault && row.id !== 'L1' ? describeFinding(row, tests.first_number) : row.summary;
  return (
    <section className="finding" aria-label="Finding">
      <div className="finding-words">
        <header>
          <h2 title={test.about}>{test.name}</h2>
          <Outcome status={row.status} isUnsure={row.status === 'not_run' && worst !== null} />
          <ResultCounts result={row} />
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
        <p dir="auto">{words}</p>
        {row.value !== null && (
          <details className="finding-figures quiet">
            <summary>Details</summary>
            <p className="figures" dir="auto">
              {test.about} It is {describeValue(row)}
              {bar && `, and the bar is ${bar}`}. {words !== row.summary && row.summary}
            </p>
          </details>
        )}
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

/** The button that gives tests what they lack, where the studio can. */
export function Supply({ need, desk: { lot, pair }, tests }: SupplyProps): ReactElement | null {
  const [isOpen, setOpen] = useState(false);
  const onClose = (): void => setOpen(false);
  const link = (label: string, view: string, query: Record<string, string> = {}): ReactElement => (
    <Link href={withQuery(`/lots/${lot.key}/${view}`, { new: tests.take, ...query })} className="button">
      {label}
    </Link>
  );
  const opener = (label: string, dialog: ReactElement): ReactElement => (
    <>
      <button type="button" className="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && dialog}
    </>
  );
  // Real doodles and classifiers are the studio's own. Anything else would change the lot.
  if (lot.bag && need !== 'references' && need !== 'model') return null;
  switch (need) {
    case 'points':
      return link('Mark points', 'screen', { panel: 'points' });
    case 'keys':
      return link('Mark keys', 'light', { panel: 'sheet' });
    case 'category':
      return opener('Set category', <CategoryDialog lot={lot} onClose={onClose} />);
    case 'doodle':
      return opener('Add doodle', <CategoryDialog lot={lot} onClose={onClose} />);
    case 'references': {
      // It may come from the lot's doodle or from the take, and not from the lot's own record.
      const category = String(tests.results.find(({ needs }) => needs === need)?.details.category);
      return opener('Add references', <ReferencesDialog category={category} onClose={onClose} />);
    }
    case 'model':
      return opener('Add classifier', <ModelDialog onClose={onClose} />);
    case 'source_record':
      return link('Edit record', 'about');
    case 'footage':
      return opener('Add footage', <FootageDialog lot={lot} onClose={onClose} />);
    case 'masks':
      return link('Click the subject', 'subject');
    case 'character':
      return link('Click the character', 'subject', { character: tests.take });
    case 'round':
      if (lot.rounds.some((round) => isUnfinished(round) && round.after === tests.take))
        return link('See round', 'screen', { panel: 'takes' });
      return opener('Ask critics', <OpenRoundDialog lot={lot} pair={pair} onClose={onClose} />);
    case 'browser':
      return null;
  }
}
