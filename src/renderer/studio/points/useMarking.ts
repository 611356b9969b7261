// A take's points as the animator edits them. A change shows at once; it is saved behind, and then tracked.

import { useEffect, useEffectEvent, useState } from 'react';
import type { Marking } from '../../../common/formats/marks.ts';
import type { PointsView, TrackedPoints } from '../../../common/measure/points.ts';
import { useSaver } from '../lot/useSaver.ts';
import { runTask } from '../server.ts';
import { type Task, useTask } from '../useTask.ts';

/** Tracking waits for a pause in the clicking. */
const PAUSE_MS = 500;

export interface OpenMarking extends PointsView {
  take: string;
  /** It lags behind the marks until `isTracked`. */
  tracked: TrackedPoints | null;
  isTracked: boolean;
}

export interface MarkingFile {
  open: OpenMarking | null;
  change: (marking: Marking) => void;
  task: Task;
  /** Goes on after a failure, or after the task was stopped. */
  resume: () => void;
  /** Why the last change is not saved. */
  error: string | null;
}

export function useMarking(lotKey: string, take: string | undefined): MarkingFile {
  const [last, setOpen] = useState<OpenMarking | null>(null);
  const task = useTask();
  const path = `lots/${lotKey}/points`;
  const open = last?.take === take ? last : null;
  const saver = useSaver<Marking>((name, points) => runTask(path, { take: name, points }, {}));

  const resume = (): void => {
    if (take === undefined) return;
    task.start(open ? 'Following the points' : 'Finding the drawings', async (work) => {
      await saver.flush();
      if (open) {
        const tracked = await runTask<TrackedPoints | null>(`${path}/track`, { take }, work);
        setOpen((now) => (now?.marking === open.marking ? { ...now, tracked, isTracked: true } : now));
      } else {
        const view = await runTask<PointsView>(`${path}/open`, { take }, work);
        setOpen({ ...view, take, tracked: null, isTracked: false });
      }
    });
  };
  const catchUp = useEffectEvent((_take?: string, _marking?: Marking) => {
    task.cancel();
    // The file is read afresh when the panel comes back.
    if (!open) setOpen(null);
    return setTimeout(resume, open ? PAUSE_MS : 0);
  });
  useEffect(() => {
    const timer = catchUp(take, open?.marking);
    return () => clearTimeout(timer);
  }, [take, open?.marking]);

  const change = (marking: Marking): void => {
    if (!open) return;
    setOpen({ ...open, marking, isTracked: false });
    saver.put(open.take, marking);
  };
  return { open, change, task, resume, error: saver.error };
}
