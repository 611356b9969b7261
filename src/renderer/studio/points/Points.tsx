import { ChevronLeft, ChevronRight, Copy, FlaskConical, Pencil } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { PointKind, RigPoint } from '../../../common/formats/marks.ts';
import { RIGS } from '../../../common/measure/index.ts';
import { counted } from '../../../common/words.ts';
import { Tool } from '../../player/index.ts';
import { Notice } from '../../ui/index.ts';
import { TaskState, withQuery } from '../client/index.ts';
import { type Desk, takeIn, useOwnFrame } from '../desk/index.ts';
import { Glyph } from './board.tsx';
import type { PointEditor } from './editor.ts';
import { showPrompt } from './Prompt.tsx';
import { RigDialog } from './RigDialog.tsx';
import type { PointsDesk } from './usePoints.ts';
import './points.css';

interface PointsProps {
  desk: Desk;
  points: PointsDesk;
  onSheet: () => void;
}

type Figure = keyof typeof RIGS;

const SELECTIONS: { label: string; shows: string; only?: PointKind }[] = [
  { label: 'The whole figure', shows: 'slide, arc and proportions' },
  { label: 'Only the feet', shows: 'foot slide', only: 'foot' },
  { label: 'Only the head', shows: 'its arc', only: 'head' },
];

const DOUBTS_LISTED = 60;

export function Points({ desk, points, onSheet }: PointsProps): ReactElement {
  const { open, marker, task } = points;
  const [isEditing, setEditing] = useState(false);
  if (!desk.shown || !takeIn(desk.shown, 'after'))
    return <p className="side-scroll quiet">Points go on takes. Add, keep or save one first.</p>;
  const hasRig = marker && marker.bench.open.points.rig.length > 0;
  const removed = open?.points.marks.length === 0 && open.removed;
  const button = (label: string, onClick: () => void): ReactElement => (
    <button type="button" className="button" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div className="side-scroll points">
      {marker && removed && (
        <Notice tone="info" action={button('Bring them back', () => marker.bench.change(removed))}>
          You removed {counted(removed.marks.length, 'mark')} from this take.
        </Notice>
      )}
      {marker?.bench.keys.length === 0 && (
        <Notice tone="info" action={button('Set keys in the sheet', onSheet)}>
          This take has no keys. Set some to be led through them, or mark any clear poses, a few drawings
          apart.
        </Notice>
      )}
      {marker && !hasRig && <ChooseRig marker={marker} onOwn={() => setEditing(true)} />}
      {hasRig && (
        <>
          <PointList desk={desk} marker={marker} onEdit={() => setEditing(true)} />
          <Link className="button" href={withQuery(`/lots/${desk.lot.key}/tests`, { new: open?.take })}>
            <FlaskConical />
            See the tests
          </Link>
          <Doubts desk={desk} marker={marker} />
        </>
      )}
      {(!marker || hasRig) && (
        <section className="point-task">
          <TaskState task={task} />
          {!open?.isTracked &&
            !task.progress &&
            button(open ? 'Follow the points' : 'Find the drawings', points.resume)}
        </section>
      )}
      {isEditing && marker && <RigDialog marker={marker} onClose={() => setEditing(false)} />}
    </div>
  );
}

function ChooseRig({ marker, onOwn }: { marker: PointEditor; onOwn: () => void }): ReactElement {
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
            onClick={() => marker.bench.change(inheritance.points)}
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

function Doubts({ desk, marker }: { desk: Desk; marker: PointEditor }): ReactElement | null {
  const { board, keys } = marker.bench;
  const here = board.startOf(useOwnFrame(desk, 'after', 'playhead'));
  if (board.doubts.size === 0) return null;
  const all = [...board.doubts];
  const first = Math.max(0, all.findLastIndex(([frame]) => frame <= here) - DOUBTS_LISTED / 2);
  return (
    <section aria-label="Doubtful frames">
      <header>
        <h2 className="eyebrow figures">Doubtful: {all.length}</h2>
        <Tool
          label="Previous doubtful frame"
          icon={ChevronLeft}
          shortcut="Q"
          onClick={() => marker.stepDoubts(-1)}
        />
        <Tool
          label="Next doubtful frame"
          icon={ChevronRight}
          shortcut="E"
          onClick={() => marker.stepDoubts(1)}
        />
      </header>
      {keys.some(board.firstUnmarked) && (
        <p className="quiet">Mark the other keys first: that settles most.</p>
      )}
      <ul className="point-doubts">
        {all.slice(first, first + DOUBTS_LISTED).map(([frame, names]) => (
          <li key={frame}>
            <button
              type="button"
              className="button figures"
              aria-label={`Frame ${numberOf(desk, frame)}: ${names.join(', ')}`}
              title={names.join(', ')}
              aria-pressed={frame === here}
              onClick={() => {
                marker.ask(undefined, frame);
                showPrompt();
              }}
            >
              {numberOf(desk, frame)}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function PointList({
  desk,
  marker,
  onEdit,
}: {
  desk: Desk;
  marker: PointEditor;
  onEdit: () => void;
}): ReactElement {
  const { board, hand } = marker.bench;
  const frame = useOwnFrame(desk, 'after', 'playhead');
  return (
    <section aria-label="Points on this frame">
      <header>
        <h2 className="eyebrow figures">Frame {numberOf(desk, frame)}</h2>
        <Tool label="Change the points" icon={Pencil} onClick={onEdit} />
      </header>
      <ul className="plain-list point-list">
        {board.pointsOn(frame).map(({ name, standing }) => (
          <li key={name}>
            <button
              type="button"
              className="button plain"
              aria-pressed={name === hand?.point}
              onClick={({ currentTarget }) => {
                // Enter now belongs to the point.
                currentTarget.blur();
                marker.ask(name === hand?.point && hand.isAsked ? undefined : name);
                showPrompt();
              }}
            >
              <Glyph standing={standing} />
              <bdi>{name}</bdi> <span className="quiet">{standing}</span>
            </button>
          </li>
        ))}
      </ul>
      <p className="quiet">Click the same spot on every key.</p>
      <p className="quiet point-keys">
        With a point in hand, the arrows nudge it, <kbd>Enter</kbd> keeps it and <kbd>Esc</kbd> lets go.{' '}
        <kbd>?</kbd> lists the rest.
      </p>
    </section>
  );
}

/** The number by which the animator knows a frame of the new take. */
function numberOf({ shown }: Desk, frame: number): number {
  return frame + (shown?.strip.exposures.after?.firstNumber ?? 0);
}
