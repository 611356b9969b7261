// A take's points as the animator edits them. A change shows at once; it is saved behind, and then tracked.

import { useEffect, useEffectEvent, useState } from 'react';
import type { FigurePoints } from '../../../common/formats/marks.ts';
import type { TrackedPoints } from '../../../common/measure/index.ts';
import { isSamePoints } from '../../../common/merge.ts';
import {
  follow,
  lotApi,
  queryOf,
  type ResultOf,
  save,
  type Task,
  useTask,
  useUnsaved,
} from '../client/index.ts';

/** Tracking waits for a pause in the clicking. */
const PAUSE_MS = 500;

export interface OpenPoints extends ResultOf<typeof lotApi.points.open.$post> {
  take: string;
  /** It lags behind the marks until `isTracked`. */
  tracked: TrackedPoints | null;
  isTracked: boolean;
}

export interface PointsFile {
  open: OpenPoints | null;
  change: (points: FigurePoints) => void;
  task: Task;
  /** Goes on after a failure, or after the task was stopped. */
  resume: () => void;
}

export function usePointsFile(lot: string, take: string | undefined): PointsFile {
  const [last, setOpen] = useState<OpenPoints | null>(null);
  const task = useTask();
  const param = { lot };
  const open = last?.take === take ? last : null;
  const unsaved = useUnsaved(lot, 'points').get(take ?? '')?.points;
  const update = (change: Partial<OpenPoints>): void =>
    setOpen((now) => (now && now.points === open?.points ? { ...now, ...change } : now));

  const resume = (): void => {
    if (take === undefined || (open && unsaved)) return;
    task.start(open ? 'Following the points' : 'Finding the drawings', async (work) => {
      if (!open) {
        const view = await follow(lotApi.points.open.$post({ param, json: { take } }), work);
        return setOpen({ ...view, points: unsaved ?? view.points, take, tracked: null, isTracked: false });
      }
      // The lot has other points where another tab's were merged in, or a change was discarded.
      const points = await queryOf(lotApi.points, { param, query: { take } }).queryFn(work);
      if (!isSamePoints(points, open.points)) return update({ points, isTracked: false });
      const tracked = await follow(lotApi.points.track.$post({ param, json: { take } }), work);
      update({ tracked, isTracked: true });
    });
  };
  const catchUp = useEffectEvent((..._causes: unknown[]) => {
    task.cancel();
    // The file is read afresh when the panel comes back.
    if (!open) setOpen(null);
    return setTimeout(resume, open ? PAUSE_MS : 0);
  });
  useEffect(() => {
    const timer = catchUp(take, open?.points, unsaved);
    return () => clearTimeout(timer);
  }, [take, open?.points, unsaved]);

  const change = (points: FigurePoints): void => {
    if (!open) return;
    const { points: base, take: id } = open;
    const removed = points.marks.length > 0 ? null : base.marks.length > 0 ? base : open.removed;
    setOpen({ ...open, points: points, removed, isTracked: false });
    save({ lot, kind: 'points', id, request: { take: id, points, base } });
  };
  return { open, change, task, resume };
}
