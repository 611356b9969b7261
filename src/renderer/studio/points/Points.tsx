import { FlaskConical } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import { counted } from '../../../common/words.ts';
import { Notice } from '../../ui/Notice.tsx';
import { withQuery } from '../location.ts';
import { type Desk, takeIn } from '../lot/desk.ts';
import { TaskState } from '../TaskState.tsx';
import { ChooseRig } from './ChooseRig.tsx';
import { Doubts } from './Doubts.tsx';
import { PointList } from './PointList.tsx';
import { RigDialog } from './RigDialog.tsx';
import type { PointsDesk } from './usePoints.ts';
import './points.css';

interface PointsProps {
  desk: Desk;
  points: PointsDesk;
  onSheet: () => void;
}

export function Points({ desk, points, onSheet }: PointsProps): ReactElement {
  const { open, marker, task } = points;
  const [isEditing, setEditing] = useState(false);
  if (!desk.shown || !takeIn(desk.shown, 'after'))
    return <p className="side-scroll quiet">Points go on takes. Add, keep or save one first.</p>;
  const hasRig = marker && marker.bench.open.marking.rig.length > 0;
  const removed = open?.marking.marks.length === 0 && open.removed;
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
