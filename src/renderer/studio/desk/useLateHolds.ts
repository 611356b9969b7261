import { useEffect, useEffectEvent } from 'react';
import type { PlayedPanels } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import type { Playback } from '../../player/index.ts';

/** Where panels came without their holds, calls `askAgain` once their first picture is on screen. */
export function useLateHolds(
  panels: PlayedPanels | null | undefined,
  playback: Playback,
  askAgain: (work: Work) => Promise<void>,
): void {
  const ask = useEffectEvent(askAgain);
  useEffect(() => {
    if (!panels?.lacksHolds) return undefined;
    const leaving = new AbortController();
    const check = (): void => {
      if (!playback.state.presented) return;
      unsubscribe();
      // Pictures that cannot be decoded are the player's to report.
      ask({ signal: leaving.signal }).catch(() => {});
    };
    const unsubscribe = playback.subscribe(check);
    check();
    return () => {
      unsubscribe();
      leaving.abort();
    };
  }, [panels, playback]);
}
