import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import type { Work } from '../../../common/work.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import './archive.css';

export interface Outcome {
  title: string;
  warnings: string[];
  body: ReactNode;
}

interface OutcomeDialogProps {
  title: string;
  submitLabel: string;
  onSubmit: (typed: Typed, work: Work) => Promise<Outcome>;
  onClose: () => void;
  children: ReactNode;
}

const MOST_SHOWN = 500;

/** A form, and then in its place what came of it. */
export function OutcomeDialog({ onSubmit, onClose, ...form }: OutcomeDialogProps): ReactElement {
  const reached = useRef<Outcome>(null);
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  if (!outcome) {
    const submit = async (typed: Typed, work: Work): Promise<void> => {
      reached.current = await onSubmit(typed, work);
    };
    const leave = (): void => (reached.current ? setOutcome(reached.current) : onClose());
    return <TaskDialog {...form} onSubmit={submit} onClose={leave} />;
  }
  return (
    <Dialog title={outcome.title} onClose={onClose}>
      <form className="form archive-outcome" method="dialog">
        {outcome.body}
        {[...new Set(outcome.warnings)].slice(0, MOST_SHOWN).map((warning) => (
          <Notice key={warning} tone="caution">
            {warning}
          </Notice>
        ))}
        <button type="submit" className="button primary">
          Done
        </button>
      </form>
    </Dialog>
  );
}

export function Lines({ label, lines }: { label: string; lines: string[] }): ReactElement {
  const rest = lines.length - MOST_SHOWN;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be in reach of the keyboard.
    <ul className="archive-list" aria-label={label} tabIndex={0}>
      {lines.slice(0, MOST_SHOWN).map((line) => (
        <li key={line}>
          <bdi>{line}</bdi>
        </li>
      ))}
      {rest > 0 && <li>And {rest.toLocaleString('en')} more, which the command line lists.</li>}
    </ul>
  );
}

export function FoldedLines({ label, lines }: { label: string; lines: string[] }): ReactElement | null {
  if (lines.length === 0) return null;
  return (
    <details className="more">
      <summary>
        {label} ({lines.length.toLocaleString('en')})
      </summary>
      <Lines label={label} lines={lines} />
    </details>
  );
}
