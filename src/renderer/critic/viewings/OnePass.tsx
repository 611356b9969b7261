import { Play } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Brief } from '../../../common/api.ts';
import type { PanelWatch } from '../../../common/formats/verdict.ts';
import type { Showing } from '../../../common/review/showing.ts';
import { noteShowing, startViewing } from '../../../common/review/watch.ts';
import { type Deck, useField } from '../../player/deck.ts';
import { Playback } from '../../player/engine/Playback.ts';
import { Store } from '../../player/engine/Store.ts';
import { Stage } from '../../player/stage/Stage.tsx';
import { useStrip } from '../../player/useStrip.ts';
import { OPENING_VIEW, type View } from '../../player/view/view.ts';
import { LONE_LABELS } from '../WatchGate.tsx';

interface OnePassProps {
  src: string;
  strip: Brief['strip'];
  autoPlay: boolean;
  onEnd: (log: PanelWatch) => void;
}

/** A stray pinch must not spoil the only viewing. */
class FixedView extends Store<View> {
  override set(): void {}
}

/** Plays once from the start, with no way to pause, scrub or loop. */
export function OnePass({ src, strip, autoPlay, onEnd }: OnePassProps): ReactElement {
  const [{ playback, view, viewing }] = useState(() => {
    const playback = new Playback(autoPlay);
    playback.set({ repeat: 'once' });
    return { playback, view: new FixedView(OPENING_VIEW), viewing: startViewing(strip) };
  });
  const deck: Deck = {
    src,
    strip,
    labels: LONE_LABELS,
    variant: 'critic',
    exposures: {},
    firstNumber: 1,
    shortcuts: [],
    ticks: [],
    playback,
    view,
  };
  const reload = useStrip(deck);
  const lastSeen = useRef<Showing>(undefined);
  const isPlaying = useField(playback, 'direction') !== 0;
  const onShow = (showing: Showing): void => {
    if (!showing.realTime) return;
    lastSeen.current = showing;
    if (showing.visible.length > 0) noteShowing(viewing, showing, strip);
  };
  const onStop = useEffectEvent(() => {
    const [seen, frame] = [lastSeen.current, strip.frames - 1];
    if (!seen || playback.state.frame < frame) return;
    // Frames dropped at the very end have no later frame to report them.
    if (seen.frame < frame) onShow({ ...seen, frame, dropped: frame - seen.frame - 1 });
    onEnd(viewing.log);
  });
  useEffect(() => {
    if (!isPlaying) onStop();
  }, [isPlaying]);
  return (
    <section className="player player-critic one-pass" aria-label="Player">
      <Stage deck={deck} onShow={onShow} onRetry={reload} layer={undefined} />
      {!isPlaying && (
        <button
          type="button"
          className="button primary"
          // biome-ignore lint/a11y/noAutofocus: it is all that there is to do on the page.
          autoFocus
          onClick={() => playback.change({ direction: 1 })}
        >
          <Play />
          Play it once
        </button>
      )}
    </section>
  );
}
