import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactElement, type ReactNode, useCallback, useEffect, useState } from 'react';
import type { Brief } from '../../common/review/index.ts';
import { counted } from '../../common/words.ts';
import type { Failure, Trial } from './server.ts';
import { recall, remember } from './storage.ts';
import { TrialPage } from './TrialPage.tsx';
import { Waiting } from './Waiting.tsx';

interface SittingProps {
  /** The same array at every render. */
  trials: Trial[];
  /** The critic's name, where a roster gave it. */
  name: string | null;
  /** What to do once everything is answered. */
  onward?: ReactNode;
}

interface StepsProps {
  current: number;
  replies: TrialProgress['replies'];
  onShow: (index: number) => void;
}

interface ThanksProps {
  afterword: ReactElement | undefined;
  replies: TrialProgress['replies'];
  /** Unset when nothing is left to answer. */
  onNext?: () => void;
}

type Reply = Brief | Failure | undefined;

interface TrialProgress {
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
const isOver = (reply: Reply): boolean => !!reply && 'fault' in reply && reply.fault === 'round_over';
const isSettled = (reply: Reply): boolean => isAnswered(reply) || isOver(reply);
const nounFor = (replies: Reply[]): string =>
  replies.some((reply) => reply && 'is_pair' in reply) ? 'pair' : 'shot';

/** Takes one critic through all that their link or packet holds. */
export function Sitting({ trials, name, onward }: SittingProps): ReactElement {
  const progress = useSitting(trials);
  const nameKey = `draft/${trials[0]?.sitting}/name`;
  const [greeted, setGreeted] = useState(() => recall<string>(nameKey));
  const { current, replies } = progress;
  const [trial, reply] = current === null ? [] : [trials[current], replies[current]];
  const isPair = !!reply && 'is_pair' in reply;
  useEffect(() => {
    // Asking has the studio prepare the next pair while this one is watched.
    if (isPair && current !== null) void trials[current + 1]?.brief();
  }, [isPair, current, trials]);
  if (current === null || !trial || !reply) return <Waiting failure={null} />;

  const hasMore = replies.some((each, index) => index !== current && !isSettled(each));
  const onNext = hasMore ? () => progress.seek(current + 1) : undefined;
  const greet = (given: string): void => {
    setGreeted(given);
    if (trials.length > 1) remember(nameKey, given);
  };
  return (
    <>
      {trials.length > 1 && <Steps current={current} replies={replies} onShow={progress.show} />}
      {'error' in reply ? (
        <Waiting
          failure={reply}
          onRetry={() => progress.show(current)}
          onSkip={onNext}
          noun={nounFor(replies)}
        />
      ) : (
        <TrialPage
          key={current}
          trial={trial}
          brief={reply}
          rosterName={name}
          greeted={greeted}
          thanks={
            <>
              <Thanks afterword={trial.afterword} replies={replies} onNext={onNext} />
              {!onNext && onward}
            </>
          }
          onGreeted={greet}
          onAnswered={(verdict, isEarlier) => {
            progress.noteAnswer(current, verdict);
            if (isPair && !isEarlier) onNext?.();
          }}
        />
      )}
    </>
  );
}

/** Where the critic is, with a way to the shots that they have already reached. */
function Steps({ current, replies, onShow }: StepsProps): ReactElement {
  const noun = nounFor(replies);
  const earlier = replies.findLastIndex((reply, index) => index < current && reply && !isOver(reply));
  const later = replies.findIndex((reply, index) => index > current && reply && !isOver(reply));
  const step = (label: string, to: number, icon: ReactElement): ReactElement => (
    <button
      type="button"
      className="button plain icon"
      aria-label={label}
      disabled={to < 0}
      onClick={() => onShow(to)}
    >
      {icon}
    </button>
  );
  return (
    <nav className="steps" aria-label={`Your ${noun}s`}>
      {step(`Earlier ${noun}`, earlier, <ChevronLeft />)}
      <span className="figures" role="status">
        {current + 1} of {replies.length}
      </span>
      <progress
        aria-label={noun === 'pair' ? 'Pairs done' : 'Shots done'}
        value={replies.filter(isSettled).length}
        max={replies.length}
      />
      {step(`Later ${noun}`, later, <ChevronRight />)}
    </nav>
  );
}

function Thanks({ afterword, replies, onNext }: ThanksProps): ReactElement {
  const left = replies.filter((reply) => !isSettled(reply)).length;
  const over = replies.filter(isOver).length;
  const canCorrect = replies.some((reply) => reply && 'kind' in reply && !reply.is_final);
  return (
    <>
      {afterword ?? (
        <>
          <h1>
            {replies.length > 1 && !onNext ? 'That is all. Thank you.' : 'Thank you. Your verdict is saved.'}
          </h1>
          <p className="quiet">
            {replies.length === 1
              ? `It is kept exactly as you sent it.${canCorrect ? ' For now, you can still correct it.' : ''}`
              : onNext
                ? `${counted(left, nounFor(replies))} to go. You can stop, and carry on later in this browser.`
                : `Your verdicts are saved, and you can close this page.${canCorrect ? ' To correct one, go back with the arrows.' : ''}`}
            {over > 0 && !onNext && ` The review of ${counted(over, nounFor(replies))} has ended.`}
          </p>
        </>
      )}
      {onNext && (
        // biome-ignore lint/a11y/noAutofocus: the form that had the focus has just gone.
        <button type="button" className="button primary" autoFocus onClick={onNext}>
          Next
        </button>
      )}
    </>
  );
}

/** Where a critic is among their trials. It asks for no brief past the one that it needs. */
function useSitting(trials: Trial[]): TrialProgress {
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
