import { useCallback, useEffect, useState } from 'react';
import type { Brief } from '../../common/api.ts';
import type { Failure, Trial } from './trial.ts';

type Reply = Brief | Failure | undefined;

export interface Progress {
  /** Null while the next trial is being found. */
  current: number | null;
  /** What each trial last said of itself. Unset for one that has not been reached. */
  replies: Reply[];
  /** Shows the first trial from here on that wants an answer, going round to the start. */
  seek: (from: number) => void;
  show: (index: number) => void;
  noteAnswer: (index: number, verdict: string) => void;
}

const isAnswered = (reply: Reply): boolean => !!reply && 'verdict' in reply && reply.verdict !== null;
export const isOver = (reply: Reply): boolean => !!reply && 'fault' in reply && reply.fault === 'round_over';
export const isSettled = (reply: Reply): boolean => isAnswered(reply) || isOver(reply);

/** Where a critic is among their trials. It asks for no brief past the one that it needs. */
export function useSitting(trials: Trial[]): Progress {
  const [current, setCurrent] = useState<number | null>(null);
  const [replies, setReplies] = useState<Reply[]>(() => trials.map(() => undefined));
  const ask = useCallback(
    async (index: number): Promise<Reply> => {
      const reply = await trials[index]?.brief();
      setReplies((all) => all.with(index, reply));
      return reply;
    },
    [trials],
  );
  const seek = useCallback(
    async (from: number): Promise<void> => {
      setCurrent(null);
      let lastAnswered = 0;
      for (const step of trials.keys()) {
        const index = (from + step) % trials.length;
        const reply = await ask(index);
        if (!isSettled(reply)) return setCurrent(index);
        if (isAnswered(reply)) lastAnswered = index;
      }
      setCurrent(lastAnswered);
    },
    [trials, ask],
  );
  useEffect(() => void seek(0), [seek]);
  return {
    current,
    replies,
    seek: (from) => void seek(from),
    show: (index) => {
      setCurrent(null);
      void ask(index).then(() => setCurrent(index));
    },
    noteAnswer: (index, verdict) =>
      setReplies((all) => all.with(index, { ...(all[index] as Brief), verdict })),
  };
}
