import { Play } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Brief } from '../../../common/api.ts';
import type { PanelWatch } from '../../../common/formats/verdict.ts';
import type { Showing } from '../../../common/review/showing.ts';
import { noteShowing, startViewing, type Viewing } from '../../../common/review/watch.ts';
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
  /** How many of the opening frames were seen before an interruption. It carries on after them. */
  seen?: number;
  onStart?: () => void;
  onProgress?: (viewing: Viewing) => void;
  onEnd: (log: PanelWatch) => void;
}

/** A stray pinch must not spoil the only viewing. */
class FixedView extends Store<View> {
  override set(): void {}
}

/** Plays once, with no way to pause, scrub or loop. */
export function OnePass({
  src,
  strip,
  autoPlay,
  seen = 0,
  onStart,
  onProgress,
  onEnd,
}: OnePassProps): ReactElement {
  const [{ playback, view, viewing }] = useState(() => {
    const playback = new Playback(autoPlay);
    // Playing from the very last frame would start again from the first.
    const frame = Math.max(0, Math.min(seen, strip.frames - 2));
    playback.set({ repeat: 'once', frame });
    const viewing = startViewing(strip);
    viewing.covered.fill(1, 0, frame);
    viewing.log.frames_covered = frame;
    return { playback, view: new FixedView(OPENING_VIEW), viewing };
  });
  const deck: Deck = {
    src,
    strip,
    labels: LONE_LABELS,
    variant: 'critic',
    exposures: {},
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
    onProgress?.(viewing);
  };
  const onStop = useEffectEvent(() => {
    const [last, frame] = [lastSeen.current, strip.frames - 1];
    if (!last || playback.state.frame < frame) return;
    // Frames dropped at the very end have no later frame to report them.
    if (last.frame < frame) onShow({ ...last, frame, dropped: frame - last.frame - 1 });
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
          onClick={() => {
            onStart?.();
            playback.change({ direction: 1 });
          }}
        >
          <Play />
          {seen > 0 ? 'Play the rest' : 'Play it once'}
        </button>
      )}
    </section>
  );
}
