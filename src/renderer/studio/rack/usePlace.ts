import { useEffect, useEffectEvent, useLayoutEffect } from 'react';

/** The rack is built anew on coming back from a lot, too late for the browser to restore this. */
let leftAt = { hash: '', top: 0, left: 0 };

/** Scrolls to where the rack was left, once its rows have their height. */
export function usePlace(scroller: () => Element | null, isLaidOut: boolean): void {
  const restore = useEffectEvent(() =>
    scroller()?.scrollTo(leftAt.hash === location.hash ? leftAt : { top: 0 }),
  );
  const remember = useEffectEvent(() => {
    const { scrollTop = 0, scrollLeft = 0 } = scroller() ?? {};
    leftAt = { hash: location.hash, top: scrollTop, left: scrollLeft };
  });
  useLayoutEffect(() => {
    if (isLaidOut) restore();
  }, [isLaidOut]);
  useEffect(() => {
    addEventListener('click', remember, true);
    return () => removeEventListener('click', remember, true);
  }, []);
}
