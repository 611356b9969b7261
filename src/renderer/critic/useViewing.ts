import { useCallback, useState } from 'react';
import type { Verdict } from '../../common/formats/verdict.ts';
import type { Showing } from '../../common/review/showing.ts';
import { type BlindRole, noteShowing, shareWatched, startViewing } from '../../common/review/watch.ts';
import type { StripLayout } from '../../common/strip.ts';

export type Shares = [role: BlindRole, share: number][];

interface Watching {
  /** How much of a whole viewing each picture has had, from 0 to 1. */
  shares: Shares;
  onShow: (showing: Showing<BlindRole>) => void;
  log: () => Verdict['watch'];
}

/** Coarse, so that the page is not drawn again on every frame. */
const STEPS = 20;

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
    (showing: Showing<BlindRole>) => {
      for (const [role, viewing] of viewings)
        if (showing.visible.includes(role)) noteShowing(viewing, showing, strip);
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
