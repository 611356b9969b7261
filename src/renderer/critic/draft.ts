// A verdict in the making. It is kept in the browser, so that a reload loses nothing.

import { useEffect, useRef, useState } from 'react';
import type { Side } from '../../common/formats/seal.ts';
import type { SideAnswers, Verdict } from '../../common/formats/verdict.ts';
import type { Brief, Gesture } from '../../common/review/index.ts';
import type { Trial } from './server.ts';
import { forget, recall, remember } from './storage.ts';

export interface VerdictDraft {
  /** The seat's verdict when this one was begun, which this one replaces. */
  corrects: string | null;
  name?: string;
  preference?: 'A' | 'B' | 'same';
  sides: Partial<Record<Side, Partial<SideAnswers>>>;
  answers?: Record<string, string | Partial<Record<Side, string>>>;
  /** The first answers were given, and what came after them may now be seen. */
  isCommitted?: boolean;
  replayed?: boolean;
  interruptions?: number;
  gap?: string;
  repair?: string;
  protect?: string;
  marks?: Gesture[];
  /** The log of a whole viewing, once there has been one. */
  watched?: Verdict['watch'];
  /** What was last sent with no reply. Sending the same bytes again cannot count twice. */
  unconfirmed?: string;
  /** During a correction, the answers as they were before it. */
  original?: VerdictDraft;
}

export interface Drafting {
  draft: VerdictDraft;
  change: (change: Partial<VerdictDraft>) => void;
  beginCorrection: () => void;
  dropCorrection: () => void;
}

export function draftKey({ sitting }: Trial, { round }: Brief): string {
  return `draft/${sitting}/${round}`;
}

export function useDraft(brief: Brief, name: string | null, trial: Trial): Drafting {
  const key = draftKey(trial, brief);
  const blank: VerdictDraft = { corrects: null, name: name ?? undefined, sides: {} };
  const [draft, setDraft] = useState<VerdictDraft>(() => recall<VerdictDraft>(key) ?? blank);
  const adopted = useRef<VerdictDraft>(null);
  // Whoever opens a seat's own link next must not be able to read what was sent.
  const mustForget = draft.corrects !== brief.verdict && !trial.isPrivate;
  useEffect(() => {
    if (mustForget) forget(key);
    else if (draft !== adopted.current) remember(key, draft);
  }, [key, draft, mustForget]);
  // A second tab shows the same form, so it neither saves over this one's answers nor offers a viewing that is spent.
  useEffect(() => {
    const adopt = (event: StorageEvent): void => {
      const theirs = event.key === key ? recall<VerdictDraft>(key) : null;
      if (theirs?.corrects !== draft.corrects) return;
      adopted.current = theirs;
      setDraft(theirs);
    };
    addEventListener('storage', adopt);
    return () => removeEventListener('storage', adopt);
  }, [key, draft.corrects]);
  const change: Drafting['change'] = (change) =>
    setDraft((current) => ({ ...current, unconfirmed: undefined, ...change }));
  return {
    draft,
    change,
    beginCorrection: () => change({ corrects: brief.verdict, original: { ...draft, original: undefined } }),
    dropCorrection: () => setDraft(draft.original ?? blank),
  };
}

/** The form has already required every answer, and the server checks them again. */
export function verdictText(
  { round, seat, strip }: Brief,
  draft: VerdictDraft,
  watch: Verdict['watch'],
): string {
  const verdict: Verdict = {
    format_version: 1,
    round,
    seat,
    corrects: draft.corrects,
    critic: { name: draft.name ?? '', kind: 'human' },
    preference: draft.preference ?? null,
    sides: draft.sides as Verdict['sides'],
    answers: draft.answers as Verdict['answers'],
    replayed: strip.viewing === 'once' ? draft.replayed === true : undefined,
    interruptions: draft.interruptions || undefined,
    gap: draft.gap || undefined,
    repair: draft.repair || undefined,
    protect: draft.protect || undefined,
    marks: draft.marks?.length ? draft.marks : undefined,
    watch,
  };
  return `${JSON.stringify(verdict, null, 2)}\n`;
}
