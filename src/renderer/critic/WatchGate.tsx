import { Check, Eye } from 'lucide-react';
import { type ReactElement, useCallback, useState } from 'react';
import type { Verdict } from '../../common/formats/verdict.ts';
import {
  type BlindRole,
  noteFrameShown,
  type ShownFrame,
  shareWatched,
  startViewing,
} from '../../common/review/index.ts';
import type { StripLayout } from '../../common/strip.ts';
import { listed } from '../../common/words.ts';
import { Meter } from '../ui/index.ts';

export type Shares = [role: BlindRole, share: number][];

interface Watching {
  /** How much of a whole viewing each picture has had, from 0 to 1. */
  shares: Shares;
  onShow: (shown: ShownFrame<BlindRole>) => void;
  log: () => Verdict['watch'];
}

/** Coarse, so that the page is not drawn again on every frame. */
const STEPS = 20;

export const LABELS: Record<BlindRole, string> = { A: 'A', B: 'B', source: 'Source' };
/** A picture that is shown alone needs no letter. */
export const LONE_LABELS: typeof LABELS = { ...LABELS, A: 'The shot' };

/** Logs what the player shows. `earlier` is a whole viewing from before a reload, which it adds to. */
export function useViewing(strip: StripLayout<BlindRole>, earlier: Verdict['watch'] | undefined): Watching {
  const [viewings] = useState(
    () => new Map(strip.panels.map(({ role }) => [role, startViewing(strip, earlier?.[role])])),
  );
  const measure = useCallback(
    (): Shares =>
      [...viewings].map(([role, { log }]) => [role, Math.floor(shareWatched(log, strip) * STEPS) / STEPS]),
    [viewings, strip],
  );
  const [shares, setShares] = useState(measure);
  const onShow = useCallback(
    (shown: ShownFrame<BlindRole>) => {
      for (const [role, viewing] of viewings)
        if (shown.visible.includes(role)) noteFrameShown(viewing, shown, strip);
      const now = measure();
      setShares((last) => (String(last) === String(now) ? last : now));
    },
    [viewings, strip, measure],
  );
  return {
    shares,
    onShow,
    log: () => Object.fromEntries([...viewings].map(([role, { log }]) => [role, { ...log }])),
  };
}

/** Says what is left to watch before the questions unlock. */
export function WatchGate({ shares }: { shares: Shares }): ReactElement {
  const unwatched = shares
    .filter(([, share]) => share < 1)
    .map(([role]) => (role === 'source' ? 'the source' : shares.length === 1 ? 'it' : role));
  const labels = shares.length === 1 ? LONE_LABELS : LABELS;
  const isOpen = unwatched.length === 0;
  return (
    <div className="gate" data-open={isOpen}>
      <p role="status">
        {isOpen ? <Check /> : <Eye />}
        {isOpen
          ? 'Watched. Answer when you are ready.'
          : `Watch ${listed(unwatched)} right through to unlock the questions.`}
      </p>
      {!isOpen && shares.map(([role, share]) => <Meter key={role} label={labels[role]} share={share} />)}
    </div>
  );
}
