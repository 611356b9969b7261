import { CircleCheck, EyeOff } from 'lucide-react';
import { type ReactElement, type SubmitEvent, useEffect, useState } from 'react';
import { type Brief, KINDS, sidesShown } from '../../common/review/index.ts';
import { InputField, Notice } from '../ui/index.ts';
import { useDraft } from './draft.ts';
import { Review } from './Review.tsx';
import { downloadStrip, type Failure, type Trial } from './server.ts';
import type { ReviewProps } from './useSending.ts';
import { Replay } from './viewings/Replay.tsx';
import { Stills } from './viewings/Stills.tsx';
import { Waiting } from './Waiting.tsx';

const VIEWINGS = { loop: Review, once: Replay, stills: Stills };
const RANKING_GREETING =
  'You will see takes of one shot, two at a time. Watch each pair, then choose A, B or no difference. It takes about three minutes.';

interface SeatProps {
  trial: Trial;
  brief: Brief;
  /** The name that the verdict must give, if any. */
  rosterName: string | null;
  /** The name under which the critic was greeted at an earlier trial, if they were. */
  greeted: string | null;
  /** Shown once the seat is answered. */
  thanks: ReactElement;
  onGreeted: (name: string) => void;
  onAnswered: ReviewProps['onAnswered'];
}

interface GreetingProps {
  trial: Trial;
  brief: Brief;
  /** Null to ask for it. */
  name: string | null;
  onName: (name: string) => void;
}

interface DownloadedProps {
  trial: Trial;
  children: (trial: Trial) => ReactElement;
}

export function TrialPage({
  trial,
  brief,
  rosterName,
  greeted,
  thanks,
  onGreeted,
  onAnswered,
}: SeatProps): ReactElement {
  const { draft, change, beginCorrection, dropCorrection } = useDraft(brief, greeted, trial);
  const Viewing = VIEWINGS[brief.strip.viewing ?? 'loop'];
  if (draft.corrects !== brief.verdict || (brief.verdict && brief.is_final)) {
    return (
      <main className="note">
        <CircleCheck />
        {thanks}
        {!brief.is_final && (
          <button type="button" className="button" onClick={beginCorrection}>
            Correct my answers
          </button>
        )}
      </main>
    );
  }
  const greet = (name: string): void => {
    change({ name });
    onGreeted(name);
  };
  if (draft.name === undefined)
    return <Greeting trial={trial} brief={brief} name={rosterName} onName={greet} />;
  return (
    <Downloaded trial={trial}>
      {(ready) => (
        <Viewing
          trial={ready}
          brief={brief}
          draft={{ ...draft, name: rosterName ?? draft.name }}
          isNameFixed={rosterName !== null}
          onChange={change}
          onDropCorrection={dropCorrection}
          onAnswered={onAnswered}
        />
      )}
    </Downloaded>
  );
}

function Greeting({ trial, brief, name, onName }: GreetingProps): ReactElement {
  const [error, setError] = useState<string | null>(null);
  const isPair = sidesShown(brief).length === 2;
  const hasSource = brief.strip.panels.some(({ role }) => role === 'source');
  const comparing = [
    `Watch ${isPair ? 'A and B' : 'it'}${hasSource ? ' beside the source footage' : ''}, then answer a few questions.`,
    ...(isPair ? ['You are not told which is newer.'] : []),
  ].join(' ');
  const submit = async (event: SubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    if (name !== null) return onName(name);
    const typed = String(new FormData(event.currentTarget).get('name')).trim();
    const reply = await trial.giveName?.(typed);
    if (reply && 'error' in reply) setError(reply.error);
    else onName(typed);
  };
  return (
    <main className="note">
      <EyeOff />
      <h1>{brief.is_pair ? 'Which is better?' : isPair ? 'Two takes of one shot' : 'One take of a shot'}</h1>
      <p className="quiet">
        {brief.is_pair
          ? RANKING_GREETING
          : `${KINDS[brief.kind].greeting ?? comparing} It takes about a minute.`}
      </p>
      <form onSubmit={submit}>
        {name === null ? (
          <InputField
            label="Your name"
            hint={
              trial.giveName ? undefined : 'Give it in full, since no two critics can answer under one name.'
            }
            name="name"
            required
            pattern=".*\S.*"
            maxLength={200}
            autoFocus
          />
        ) : (
          <p>
            You are answering as <bdi>{name}</bdi>.
          </p>
        )}
        {error && <Notice tone="bad">{error}</Notice>}
        <button type="submit" className="button primary">
          Start watching
        </button>
      </form>
      {brief.synthetic && <small className="quiet">These pictures are synthetic: a program drew them.</small>}
    </main>
  );
}

/** Holds back a distant trial until its whole strip is here, since a crowded network would make the timing stutter. */
function Downloaded({ trial, children }: DownloadedProps): ReactElement {
  const [tries, setTries] = useState(0);
  if (!trial.isDistant) return children(trial);
  return (
    <Attempt key={tries} trial={trial} onRetry={() => setTries(tries + 1)}>
      {children}
    </Attempt>
  );
}

function Attempt({ trial, children, onRetry }: DownloadedProps & { onRetry: () => void }): ReactElement {
  const [outcome, setOutcome] = useState<{ url: string } | Failure | null>(null);
  const [share, setShare] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    const coming = downloadStrip(trial.strip(), controller.signal, setShare);
    void coming.then(setOutcome);
    return () => {
      controller.abort();
      void coming.then((came) => 'url' in came && URL.revokeObjectURL(came.url));
    };
  }, [trial]);
  if (outcome && 'url' in outcome) return children({ ...trial, strip: () => outcome.url });
  return <Waiting failure={outcome} share={share} onRetry={onRetry} />;
}
