import { type ReactElement, useEffect, useState } from 'react';
import { download } from './server.ts';
import type { Failure, Trial } from './trial.ts';
import { Waiting } from './Waiting.tsx';

interface DownloadedProps {
  trial: Trial;
  children: (trial: Trial) => ReactElement;
}

/** Holds back a distant trial until its whole strip is here, since a crowded network would make the timing stutter. */
export function Downloaded({ trial, children }: DownloadedProps): ReactElement {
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
    const coming = download(trial.strip(), controller.signal, setShare);
    void coming.then(setOutcome);
    return () => {
      controller.abort();
      void coming.then((came) => 'url' in came && URL.revokeObjectURL(came.url));
    };
  }, [trial]);
  if (outcome && 'url' in outcome) return children({ ...trial, strip: () => outcome.url });
  return <Waiting failure={outcome} share={share} onRetry={onRetry} />;
}
