import { type ReactElement, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { viewNormally } from '../player/commands.ts';
import { newControls, Player } from '../player/Player.tsx';
import { AnswerForm } from './AnswerForm.tsx';
import { Cue } from './Cue.tsx';
import { inPlayer } from './marks/inPlayer.tsx';
import { MarkTray } from './marks/MarkTray.tsx';
import { useMarker } from './marks/useMarker.ts';
import { type ReviewProps, useSending } from './useSending.ts';
import { useViewing } from './useViewing.ts';
import { WatchGate } from './WatchGate.tsx';

/** Pictures that loop, and can be stepped through and marked. */
export function Review(props: ReviewProps): ReactElement {
  const { trial, brief, draft, onChange } = props;
  const { shares, onShow, log } = useViewing(brief.strip, draft.watched);
  const [controls] = useState(() => newControls(true));
  const marker = useMarker(props, controls);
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
        {...inPlayer(marker)}
        onShow={onShow}
        actions={<Cue shares={shares} onWatch={watch} onAnswer={answer} />}
      />
      <AnswerForm {...props} ref={form} sending={sending} isLocked={!hasWatched}>
        <MarkTray marker={marker} disabled={!hasWatched || sending.isSending} />
        <WatchGate shares={shares} />
      </AnswerForm>
    </main>
  );
}
