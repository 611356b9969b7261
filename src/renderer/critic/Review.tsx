import { type ReactElement, type SubmitEvent, useEffect, useRef, useState } from 'react';
import type { Brief } from '../../common/api.ts';
import { newControls, Player } from '../player/Player.tsx';
import { Notice } from '../ui/Notice.tsx';
import { type Draft, verdictText } from './draft.ts';
import { inPlayer } from './marks/inPlayer.tsx';
import { MarkTray } from './marks/MarkTray.tsx';
import { useMarker } from './marks/useMarker.ts';
import { Questions } from './Questions.tsx';
import type { Trial } from './trial.ts';
import { useViewing } from './useViewing.ts';
import { Cue, LABELS, WatchGate } from './WatchGate.tsx';

interface ReviewProps {
  trial: Trial;
  brief: Brief;
  draft: Draft;
  isNameFixed: boolean;
  onChange: (change: Partial<Draft>) => void;
  onAnswered: (verdict: string) => void;
}

export function Review({
  trial,
  brief,
  draft,
  isNameFixed,
  onChange,
  onAnswered,
}: ReviewProps): ReactElement {
  const { shares, onShow, log } = useViewing(brief.strip, draft.watched);
  const [controls] = useState(() => newControls(true));
  const marker = useMarker(controls, draft.marks ?? [], (marks) => onChange({ marks }));
  const form = useRef<HTMLFormElement>(null);
  const [isSending, setSending] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const hasWatched = shares.every(([, share]) => share === 1);
  useEffect(() => {
    if (hasWatched && !draft.watched) onChange({ watched: log() });
  });

  const send = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const text = draft.unconfirmed ?? verdictText(brief, draft, log());
    onChange({ unconfirmed: text });
    setSending(true);
    const reply = await trial.send(text);
    setSending(false);
    if (!('error' in reply)) return onAnswered(reply.verdict);
    setError(reply.error);
    if (reply.fault) onChange({ unconfirmed: undefined });
    if (reply.fault === 'already_answered') await offerAsCorrection();
  };
  /** An earlier send did arrive, or another tab answered. These answers must not be lost for that. */
  const offerAsCorrection = async (): Promise<void> => {
    const latest = await trial.brief();
    if ('error' in latest || latest.verdict === null || latest.verdict === draft.corrects) return;
    onAnswered(latest.verdict);
    onChange({ corrects: latest.verdict });
    setError('This seat already has a verdict. Send again to put these answers in its place.');
  };

  return (
    <main className="review">
      <h1 className="visually-hidden">Blind review</h1>
      <Player
        variant="critic"
        src={trial.strip()}
        strip={brief.strip}
        labels={LABELS}
        {...inPlayer(marker)}
        onShow={onShow}
        actions={
          <Cue shares={shares} onAnswer={() => form.current?.scrollIntoView({ behavior: 'smooth' })} />
        }
      />
      <form ref={form} onSubmit={send}>
        <MarkTray marker={marker} strip={brief.strip} disabled={!hasWatched || isSending} />
        <WatchGate shares={shares} />
        <fieldset className="questions" disabled={!hasWatched || isSending}>
          <Questions brief={brief} questions={brief.questions} draft={draft} onChange={onChange} />
          {error && <Notice tone="bad">{error}</Notice>}
          <div className="send">
            <button type="submit" className="button primary">
              {draft.corrects ? 'Send my correction' : 'Send my verdict'}
            </button>
            <span className="quiet">
              as <bdi>{draft.name}</bdi>
            </span>
            {!isNameFixed && (
              <button type="button" className="button plain" onClick={() => onChange({ name: undefined })}>
                Change name
              </button>
            )}
          </div>
        </fieldset>
      </form>
    </main>
  );
}
