// A take's points as the animator edits them. A change shows at once; it is saved behind, and then tracked.
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Marking } from '../../../common/formats/marks.ts';
import type { PointsView, TrackedPoints } from '../../../common/measure/points.ts';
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
  const [error, setError] = useState<string | null>(null);
  const task = useTask();
  const saving = useRef(Promise.resolve());
  const unsaved = useRef(new Map<string, Marking>());
  const path = `lots/${lotKey}/points`;
  const open = last?.take === take ? last : null;

  const flush = async (): Promise<void> => {
    for (const [name, points] of unsaved.current) {
      await runTask(path, { take: name, points }, {});
      if (unsaved.current.get(name) === points) unsaved.current.delete(name);
    }
    setError(null);
  };
  const save = (): Promise<void> => {
    saving.current = saving.current.then(flush).catch(({ message }: Error) => setError(message));
    return saving.current;
  };
  const resume = (): void => {
    if (take === undefined) return;
    task.start(open ? 'Following the points' : 'Finding the drawings', async (work) => {
      await save();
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
    unsaved.current.set(open.take, marking);
    void save();
  };
  return { open, change, task, resume, error };
}
