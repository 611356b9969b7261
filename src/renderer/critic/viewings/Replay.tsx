import { Play, RotateCcw } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { PanelWatch } from '../../../common/formats/verdict.ts';
import {
  type Brief,
  noteFrameShown,
  type ShownFrame,
  shareWatched,
  startViewing,
  type Viewing,
} from '../../../common/review/index.ts';
import {
  type Deck,
  OPENING_VIEW,
  Playback,
  Stage,
  Store,
  useFeed,
  useField,
  type View,
} from '../../player/index.ts';
import { Notice } from '../../ui/index.ts';
import { AnswerForm, NextStep } from '../AnswerForm.tsx';
import { draftKey } from '../draft.ts';
import { forget, recall, remember } from '../storage.ts';
import { type ReviewProps, useSending } from '../useSending.ts';
import { LONE_LABELS } from '../WatchGate.tsx';
import './viewings.css';

/** The first viewing so far. It is saved at every frame, so that a reload carries it on and does not repeat it. */
interface Begun {
  starts: number;
  log: PanelWatch;
}

const NOT_BEGUN: Begun = { starts: 0, log: { frames_covered: 0, frames_shown: 0, frames_dropped: 0 } };

interface OnePassProps {
  src: string;
  strip: Brief['strip'];
  autoPlay: boolean;
  /** How many of the opening frames were seen before an interruption. It carries on after them. */
  seen?: number;
  /** Answers false if it must not play after all. */
  onStart?: () => boolean;
  onProgress?: (viewing: Viewing) => void;
  onEnd: (log: PanelWatch) => void;
}

/** One viewing, then the questions with the picture gone, then a chance to see it again. */
export function Replay(props: ReviewProps): ReactElement {
  const { trial, brief, draft, onChange } = props;
  const [isReplaying, setReplaying] = useState(false);
  const key = `${draftKey(trial, brief)}/viewing`;
  const saved = (): Begun => recall<Begun>(key) ?? NOT_BEGUN;
  const [earlier, setEarlier] = useState(saved);
  const sending = useSending(props, () => draft.watched ?? {});
  const first = draft.watched?.A;
  const onStart = (): boolean => {
    const begun = saved();
    // Another tab may have played some of it since this one was opened.
    const isCurrent = placeOf(begun) === placeOf(earlier);
    if (isCurrent) remember(key, { ...begun, starts: earlier.starts + 1 });
    else setEarlier(begun);
    return isCurrent;
  };
  const onProgress = ({ covered, log }: Viewing): void => {
    const unseen = covered.indexOf(0);
    const frames_covered = unseen < 0 ? covered.length : unseen;
    remember(key, { starts: earlier.starts + 1, log: { ...together(earlier.log, log), frames_covered } });
  };
  const onFirstEnd = (): void => {
    const begun = saved();
    if (shareWatched(begun.log, brief.strip) < 1) setEarlier(begun);
    else onChange({ watched: { A: begun.log }, interruptions: earlier.starts });
  };
  // Not before the draft is saved with the whole log, or a reload in between would find neither.
  useEffect(() => {
    if (first) forget(key);
  }, [first, key]);
  // Whoever chose to see it again is not failed by a machine that stuttered.
  const onSecondEnd = (log: PanelWatch): void => {
    setReplaying(false);
    onChange({ replayed: true, watched: { A: together(first ?? log, log) } });
  };
  const offer = (
    <>
      <NextStep>Last step: see it again if you like, then send.</NextStep>
      <button type="button" className="button encore" onClick={() => setReplaying(true)}>
        <RotateCcw />
        Watch it again
      </button>
    </>
  );
  return (
    <main className="review replay">
      <h1 className="visually-hidden">Blind review</h1>
      {first && !isReplaying ? (
        <AnswerForm {...props} sending={sending} isLocked={false} lastStep={offer} />
      ) : (
        <>
          <OnePass
            key={placeOf(earlier)}
            src={trial.strip()}
            strip={brief.strip}
            autoPlay={isReplaying}
            {...(first
              ? { onEnd: onSecondEnd }
              : { seen: earlier.log.frames_covered, onStart, onProgress, onEnd: onFirstEnd })}
          />
          {!first && earlier.starts > 0 && (
            <Notice tone="caution">
              Your viewing was interrupted. It carries on from the first frame that you missed.
            </Notice>
          )}
        </>
      )}
    </main>
  );
}

function placeOf({ starts, log }: Begun): string {
  return `${starts} ${log.frames_covered}`;
}

function together(first: PanelWatch, second: PanelWatch): PanelWatch {
  return {
    frames_covered: first.frames_covered,
    frames_shown: first.frames_shown + second.frames_shown,
    frames_dropped: first.frames_dropped + second.frames_dropped,
  };
}

/** A stray pinch must not spoil the only viewing. */
class FixedView extends Store<View> {
  override set(): void {}
}

/** Plays once, with no way to pause, scrub or loop. */
function OnePass({ src, strip, autoPlay, seen = 0, onStart, onProgress, onEnd }: OnePassProps): ReactElement {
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
  const reload = useFeed(deck);
  const lastSeen = useRef<ShownFrame>(undefined);
  const isPlaying = useField(playback, 'direction') !== 0;
  const onShow = (shown: ShownFrame): void => {
    if (!shown.realTime) return;
    lastSeen.current = shown;
    if (shown.visible.length > 0) noteFrameShown(viewing, shown, strip);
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
            if (onStart?.() !== false) playback.change({ direction: 1 });
          }}
        >
          <Play />
          {seen > 0 ? 'Play the rest' : 'Play it once'}
        </button>
      )}
    </section>
  );
}
