import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import type { Work } from '../../../common/work.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { TaskDialog, type Typed } from './TaskDialog.tsx';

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
  return <DoneDialog {...outcome} onClose={onClose} />;
}

function DoneDialog({ title, warnings, body, onClose }: Outcome & { onClose: () => void }): ReactElement {
  return (
    <Dialog title={title} onClose={onClose}>
      <form className="form task-outcome" method="dialog">
        {body}
        {[...new Set(warnings)].slice(0, MOST_SHOWN).map((warning) => (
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
