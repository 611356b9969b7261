import { useEffect, useMemo, useState } from 'react';
import type { FigurePoints } from '../../../common/formats/marks.ts';
import { mergePoints } from '../../../common/merge.ts';
import { type PlayerControls, useField } from '../../player/index.ts';
import { type Desk, seekOwnFrame, takeIn } from '../desk/index.ts';
import { boardOf } from './board.tsx';
import { type Hand, PointEditor } from './editor.ts';
import { type PointsFile, usePointsFile } from './usePointsFile.ts';

const UNDO_STEPS = 500;

export interface PointsDesk extends PointsFile {
  /** Null until the panel is open and its take is ready. */
  marker: PointEditor | null;
}

/** A change, and where the animator was. Undoing it leaves what another tab has marked since. */
interface Step {
  before: FigurePoints;
  after: FigurePoints;
  frame: number;
  hand: Hand | null;
  gesture?: string;
}

interface Sitting {
  take?: string;
  hand: Hand | null;
  steps: Step[];
}

export function usePoints({ lot, shown, controls }: Desk, isOpen: boolean): PointsDesk {
  const take = isOpen && shown ? takeIn(shown, 'after') : undefined;
  const file = usePointsFile(lot.key, take);
  const { open } = file;
  const board = useMemo(() => open && boardOf(open), [open]);
  const [sitting, setSitting] = useState<Sitting>({ hand: null, steps: [] });
  useTakeAlone(controls, take !== undefined && shown?.strip.layout.panels.length !== 1);
  // Points go on the drawing under the playhead, so that is the one that must be seen.
  const isKeysOnly = useField(controls.playback, 'heldKeys') !== undefined;
  useEffect(() => {
    if (isKeysOnly && take !== undefined) controls.playback.change({ heldKeys: undefined });
  }, [isKeysOnly, take, controls]);
  if (!open || !board || !shown) return { ...file, marker: null };
  if (sitting.take !== take) setSitting({ take, hand: null, steps: [] });

  const { hand, steps } = sitting;
  const update = (change: Partial<Sitting>): void => setSitting((now) => ({ ...now, ...change }));
  const frame = (): number => shown.strip.exposures.after?.ownFrames[controls.playback.state.frame] ?? 0;
  const seek = (to: number): void =>
    to === frame() ? controls.playback.change({ direction: 0 }) : seekOwnFrame(controls, shown, 'after', to);
  const last = steps.at(-1);
  const marker = new PointEditor({
    open,
    board,
    keys: [...new Set(shown.strip.clips.after?.keys.map(board.startOf))],
    hand,
    setHand: (next) => update({ hand: next }),
    frame,
    seek,
    change: (points, gesture) => {
      const step = { before: open.points, after: points, frame: frame(), hand, gesture };
      update({
        steps:
          gesture && gesture === last?.gesture
            ? steps.with(-1, { ...last, after: points })
            : [...steps.slice(1 - UNDO_STEPS), step],
      });
      file.change(points);
    },
    undo: last
      ? () => {
          update({ steps: steps.slice(0, -1), hand: last.hand });
          file.change(mergePoints(last.after, last.before, open.points));
          seek(last.frame);
        }
      : null,
  });
  return { ...file, marker };
}

/** Placing points wants the largest picture. The view that was up comes back afterwards. */
function useTakeAlone({ view }: PlayerControls, isPlacing: boolean): void {
  useEffect(() => {
    if (!isPlacing) return undefined;
    const { mode, role } = view.state;
    view.set({ mode: 'single', role: 'after' });
    return () => view.set({ mode, role });
  }, [view, isPlacing]);
}
