import { ChevronLeft, ChevronRight, FlaskConical, Pencil } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import { Tool } from '../../player/controls/Tool.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { withQuery } from '../location.ts';
import { type Desk, takeIn, useOwnFrame } from '../lot/desk.ts';
import { TaskState } from '../TaskState.tsx';
import { ChooseRig } from './ChooseRig.tsx';
import { Glyph } from './Glyph.tsx';
import type { Marker } from './marker.ts';
import { RigDialog } from './RigDialog.tsx';
import type { PointsDesk } from './usePoints.ts';
import './points.css';

const DOUBTS_LISTED = 60;

interface PointsProps {
  desk: Desk;
  points: PointsDesk;
  onSheet: () => void;
}

export function Points({ desk, points, onSheet }: PointsProps): ReactElement {
  const { open, marker, task, error } = points;
  const [isEditing, setEditing] = useState(false);
  if (!desk.shown || !takeIn(desk.shown, 'after'))
    return <p className="side-scroll quiet">Points go on takes. Add, keep or save one first.</p>;
  const hasRig = marker && marker.bench.open.marking.rig.length > 0;
  const button = (label: string, onClick: () => void): ReactElement => (
    <button type="button" className="button" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div className="side-scroll points">
      {error && (
        <Notice tone="bad" action={button('Try again', points.resume)}>
          The points are not saved. {error}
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

function PointList({
  desk,
  marker,
  onEdit,
}: {
  desk: Desk;
  marker: Marker;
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
              }}
            >
              <Glyph standing={standing} />
              <bdi>{name}</bdi> <span className="quiet">{standing}</span>
            </button>
          </li>
        ))}
      </ul>
      <p className="quiet point-keys">
        With a point in hand, the arrows nudge it, <kbd>Enter</kbd> keeps it and <kbd>Esc</kbd> lets go.{' '}
        <kbd>?</kbd> lists the rest.
      </p>
    </section>
  );
}

function Doubts({ desk, marker }: { desk: Desk; marker: Marker }): ReactElement | null {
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
              onClick={() => marker.ask(undefined, frame)}
            >
              {numberOf(desk, frame)}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function numberOf({ shown }: Desk, frame: number): number {
  return frame + (shown?.strip.exposures.after?.firstNumber ?? 0);
}
