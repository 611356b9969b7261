import { ArrowDown } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { percent } from '../../common/words.ts';
import { newControls, Player, viewNormally } from '../player/index.ts';
import { AnswerForm } from './AnswerForm.tsx';
import { inPlayer, MarkTray } from './marks/MarkTray.tsx';
import { useMarkPen } from './marks/useMarkPen.ts';
import { type ReviewProps, useSending } from './useSending.ts';
import { LABELS, type Shares, useViewing, WatchGate } from './WatchGate.tsx';

interface CueProps {
  shares: Shares;
  /** Is given the picture's place among those shown. */
  onWatch: (index: number) => void;
  onAnswer: () => void;
}

/** Pictures that loop, and can be stepped through and marked. */
export function Review(props: ReviewProps): ReactElement {
  const { trial, brief, draft, onChange } = props;
  const { shares, onShow, log } = useViewing(brief.strip, draft.watched);
  const [controls] = useState(() => newControls(true));
  const marker = useMarkPen(props, controls);
  const form = useRef<HTMLFormElement>(null);
  const sending = useSending(props, log);
  const hasWatched = shares.every(([, share]) => share === 1);
  useEffect(() => {
    if (hasWatched && !draft.watched) onChange({ watched: log() });
  });
  const watch = (index: number): void => {
    flushSync(() => viewNormally(controls));
    controls.playback.change({ direction: 1 });
    document
      .querySelectorAll('.player-screen')
      [index]?.scrollIntoView({ block: 'center', behavior: 'smooth' });
  };
  const answer = (): void => form.current?.scrollIntoView({ behavior: 'smooth' });
  return (
    <main className="review">
      <h1 className="visually-hidden">Blind review</h1>
      <Player
        variant="critic"
        src={trial.strip()}
        closeUp={trial.closeUp}
        {...inPlayer(marker)}
        onShow={onShow}
        actions={<Cue shares={shares} onWatch={watch} onAnswer={answer} />}
      />
      <AnswerForm {...props} ref={form} sending={sending} isLocked={!hasWatched}>
        {!brief.is_pair && <MarkTray marker={marker} disabled={!hasWatched || sending.isSending} />}
        <WatchGate shares={shares} />
      </AnswerForm>
    </main>
  );
}

/** The next thing to do, for a screen with no room for every picture and the form. */
function Cue({ shares, onWatch, onAnswer }: CueProps): ReactElement {
  const index = shares.findIndex(([, share]) => share < 1);
  const [role, share = 0] = shares[index] ?? [];
  if (!role) {
    return (
      <button type="button" className="cue button primary" onClick={onAnswer}>
        Answer
        <ArrowDown />
      </button>
    );
  }
  const watch = shares.length > 1 ? `Watch ${LABELS[role]}` : 'Watch';
  // It has been out of sight for all the time that another took.
  const isMissed = share === 0 && shares.some(([, other]) => other === 1);
  return (
    <button
      type="button"
      className={`cue button figures ${isMissed ? 'primary' : 'plain'}`}
      onClick={() => onWatch(index)}
    >
      {isMissed ? watch : `${watch} ${percent(share)}`}
    </button>
  );
}
