import { useState } from 'react';
import type { Verdict } from '../../common/formats/verdict.ts';
import type { Brief } from '../../common/review/index.ts';
import { type VerdictDraft, verdictText } from './draft.ts';
import type { Trial } from './server.ts';

/** What every way of viewing a trial is given. */
export interface ReviewProps {
  trial: Trial;
  brief: Brief;
  draft: VerdictDraft;
  isNameFixed: boolean;
  onChange: (change: Partial<VerdictDraft>) => void;
  onDropCorrection: () => void;
  /** `isEarlier` where the seat turns out to have a verdict that is not these answers. */
  onAnswered: (verdict: string, isEarlier?: boolean) => void;
}

export interface Sending {
  send: () => Promise<void>;
  isSending: boolean;
  error: string | null;
}

export function useSending(
  { trial, brief, draft, onChange, onAnswered }: ReviewProps,
  log: () => Verdict['watch'],
): Sending {
  const [isSending, setSending] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const send = async (): Promise<void> => {
    const text = draft.unconfirmed ?? verdictText(brief, draft, log());
    onChange({ unconfirmed: text });
    setError(null);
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
    if ('error' in latest || latest.is_final || latest.verdict === null || latest.verdict === draft.corrects)
      return;
    onAnswered(latest.verdict, true);
    onChange({ corrects: latest.verdict, original: undefined });
    setError(
      `${brief.is_pair ? 'This pair' : 'This seat'} already has a verdict. Send again to put these answers in its place.`,
    );
  };
  return { send, isSending, error };
}
