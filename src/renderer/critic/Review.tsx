import { type ReactElement, useEffect, useRef, useState } from 'react';
import { newControls, Player } from '../player/Player.tsx';
import { AnswerForm } from './AnswerForm.tsx';
import { inPlayer } from './marks/inPlayer.tsx';
import { MarkTray } from './marks/MarkTray.tsx';
import { useMarker } from './marks/useMarker.ts';
import { type ReviewProps, useSending } from './useSending.ts';
import { useViewing } from './useViewing.ts';
import { Cue, WatchGate } from './WatchGate.tsx';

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
  return (
    <main className="review">
      <h1 className="visually-hidden">Blind review</h1>
      <Player
        variant="critic"
        src={trial.strip()}
        {...inPlayer(marker)}
        onShow={onShow}
        actions={
          <Cue shares={shares} onAnswer={() => form.current?.scrollIntoView({ behavior: 'smooth' })} />
        }
      />
      <AnswerForm {...props} ref={form} sending={sending} isLocked={!hasWatched}>
        <MarkTray marker={marker} disabled={!hasWatched || sending.isSending} />
        <WatchGate shares={shares} />
      </AnswerForm>
    </main>
  );
}
