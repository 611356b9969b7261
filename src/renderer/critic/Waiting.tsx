import { EyeOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { Meter } from '../ui/index.ts';
import type { Failure } from './server.ts';

interface WaitingProps {
  failure: Failure | null;
  /** How much has come, where that is known. */
  share?: number;
  onRetry?: () => void;
  onSkip?: () => void;
  /** What would be skipped: a shot or a pair. */
  noun?: string;
}

/** Stands in for what has not come: progress, or the reason. */
export function Waiting({ failure, share, onRetry, onSkip, noun }: WaitingProps): ReactElement {
  return (
    <main className="note">
      <EyeOff />
      <h1>Blind review</h1>
      {failure ? (
        <p role="alert">{failure.error}</p>
      ) : (
        <Meter label="Getting the pictures ready…" share={share ?? null} />
      )}
      {failure && !failure.fault && (
        <button type="button" className="button" onClick={onRetry}>
          Try again
        </button>
      )}
      {onSkip && failure?.fault !== 'revoked' && (
        <button type="button" className="button" onClick={onSkip}>
          Skip this {noun}
        </button>
      )}
    </main>
  );
}
